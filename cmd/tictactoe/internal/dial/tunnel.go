package dial

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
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
	page     string
	security *tls.Config

	mu sync.Mutex
	// pools holds a separate pool of HTTP connections for each gRPC connection of the client. The client replaces its
	// gRPC connection when the server stops responding, and the idle HTTP connections are then probably dead too.
	pools map[*grpc.ClientConn]*http.Client
}

func newTunnel(page string, security *tls.Config) *tunnel {
	return &tunnel{page: page, security: security, pools: map[*grpc.ClientConn]*http.Client{}}
}

// pool returns the HTTP client that carries the calls of conn.
func (t *tunnel) pool(conn *grpc.ClientConn) *http.Client {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pools[conn] == nil {
		t.pools[conn] = &http.Client{Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, TLSClientConfig: t.security, ResponseHeaderTimeout: Timeout,
		}}
		go t.closePoolAfter(conn)
	}
	return t.pools[conn]
}

// closePoolAfter waits until conn is closed, and then closes its pool.
func (t *tunnel) closePoolAfter(conn *grpc.ClientConn) {
	for state := conn.GetState(); state != connectivity.Shutdown; state = conn.GetState() {
		conn.WaitForStateChange(context.Background(), state)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pools[conn].CloseIdleConnections()
	delete(t.pools, conn)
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
	ctx context.Context, pool *http.Client, method string, message any,
) (*connect.Client[envelope, envelope], *connect.Request[envelope], error) {
	req := connect.NewRequest(&envelope{})
	sent, _ := metadata.FromOutgoingContext(ctx)
	req.Header()["Authorization"] = sent.Get("authorization")
	client := connect.NewClient[envelope, envelope](pool, t.page+strings.TrimPrefix(method, "/"))
	return client, req, transfer(message, req.Msg)
}

func (t *tunnel) unary(
	ctx context.Context, method string, message, reply any,
	conn *grpc.ClientConn, _ grpc.UnaryInvoker, _ ...grpc.CallOption,
) error {
	pool := t.pool(conn)
	client, req, err := t.prepare(ctx, pool, method, message)
	if err != nil {
		return err
	}
	resp, err := client.CallUnary(ctx, req)
	if err != nil {
		if !connect.IsWireError(err) && ctx.Err() == nil {
			pool.CloseIdleConnections() // Whatever broke this connection might have broken them too.
		}
		return toStatus(err)
	}
	return transfer(resp.Msg, reply)
}

func (t *tunnel) stream(
	ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string,
	_ grpc.Streamer, _ ...grpc.CallOption,
) (grpc.ClientStream, error) {
	if desc.ClientStreams {
		return nil, status.Error(codes.Unimplemented, errNeedsGRPC.Error())
	}
	return &tunnelStream{ctx: ctx, tunnel: t, pool: t.pool(conn), method: method}, nil
}

// A tunnelStream implements the methods of grpc.ClientStream that a server-streaming call uses. It is closed when its
// context is done.
type tunnelStream struct {
	grpc.ClientStream
	ctx     context.Context
	tunnel  *tunnel
	pool    *http.Client
	method  string
	replies *connect.ServerStreamForClient[envelope]
}

func (s *tunnelStream) SendMsg(message any) error {
	client, req, err := s.tunnel.prepare(s.ctx, s.pool, s.method, message)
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
