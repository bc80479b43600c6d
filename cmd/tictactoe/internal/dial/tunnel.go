package dial

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A tunnel sends a client's gRPC calls to the web page's address with the Connect protocol, as the web page itself
// does. It therefore works through any proxy that forwards the web page.
type tunnel struct {
	// page ends in a slash.
	page string
	http *http.Client
}

func newTunnel(page string, security *tls.Config) *tunnel {
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: security, ResponseHeaderTimeout: Timeout,
	}
	return &tunnel{page, &http.Client{Transport: transport}}
}

var errNeedsGRPC = errors.New("this command needs gRPC, but only the web page is reachable at this address: " +
	"ask the operator for the server's HOST:PORT")

// RequireGRPC returns an error if the route is a tunnel. A tunnel cannot carry a Play stream or a load test.
func (r Route) RequireGRPC() error {
	if r.Page != "" {
		return errNeedsGRPC
	}
	return nil
}

// An envelope carries a message of any type, by storing all of its fields as unknown fields.
type envelope = emptypb.Empty

func transfer(from, to any) error {
	data, err := proto.Marshal(from.(proto.Message))
	if err != nil {
		return err
	}
	return proto.Unmarshal(data, to.(proto.Message))
}

func (t *tunnel) dialOptions() []grpc.DialOption {
	return []grpc.DialOption{grpc.WithUnaryInterceptor(t.unary), grpc.WithStreamInterceptor(t.stream)}
}

func (t *tunnel) prepare(
	ctx context.Context, method string, message any,
) (*connect.Client[envelope, envelope], *connect.Request[envelope], error) {
	req := connect.NewRequest(&envelope{})
	sent, _ := metadata.FromOutgoingContext(ctx)
	req.Header()["Authorization"] = sent.Get("authorization")
	client := connect.NewClient[envelope, envelope](t.http, t.page+strings.TrimPrefix(method, "/"))
	return client, req, transfer(message, req.Msg)
}

func (t *tunnel) unary(
	ctx context.Context, method string, message, reply any,
	_ *grpc.ClientConn, _ grpc.UnaryInvoker, _ ...grpc.CallOption,
) error {
	client, req, err := t.prepare(ctx, method, message)
	if err != nil {
		return err
	}
	resp, err := client.CallUnary(ctx, req)
	if err != nil {
		return toStatus(err)
	}
	return transfer(resp.Msg, reply)
}

func (t *tunnel) stream(
	ctx context.Context, desc *grpc.StreamDesc, _ *grpc.ClientConn, method string,
	_ grpc.Streamer, _ ...grpc.CallOption,
) (grpc.ClientStream, error) {
	if desc.ClientStreams {
		return nil, status.Error(codes.Unimplemented, errNeedsGRPC.Error())
	}
	return &tunnelStream{ctx: ctx, tunnel: t, method: method}, nil
}

// A tunnelStream implements the methods of grpc.ClientStream that a server-streaming call uses. It is closed when its
// context is done.
type tunnelStream struct {
	grpc.ClientStream
	ctx     context.Context
	tunnel  *tunnel
	method  string
	replies *connect.ServerStreamForClient[envelope]
}

func (s *tunnelStream) SendMsg(message any) error {
	client, req, err := s.tunnel.prepare(s.ctx, s.method, message)
	if err != nil {
		return err
	}
	if s.replies, err = client.CallServerStream(s.ctx, req); err != nil {
		return toStatus(err)
	}
	return nil
}

func (s *tunnelStream) CloseSend() error { return nil }

func (s *tunnelStream) RecvMsg(reply any) error {
	if s.replies.Receive() {
		return transfer(s.replies.Msg(), reply)
	} else if err := s.replies.Err(); err != nil {
		return toStatus(err)
	}
	return io.EOF
}

// toStatus converts a Connect error to a gRPC status error. An error that the server sent keeps its code and details.
// Any other error means that the server was not reached, and becomes Unavailable.
func toStatus(err error) error {
	e, ok := errors.AsType[*connect.Error](err)
	if !ok || !connect.IsWireError(err) {
		return status.Error(codes.Unavailable, err.Error())
	}
	s := status.New(codes.Code(e.Code()), e.Message()).Proto()
	for _, detail := range e.Details() {
		typeURL := "type.googleapis.com/" + detail.Type()
		s.Details = append(s.Details, &anypb.Any{TypeUrl: typeURL, Value: detail.Bytes()})
	}
	return status.ErrorProto(s)
}
