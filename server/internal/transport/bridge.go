package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// A bridge returns the HTTP handler that serves a gRPC method over Connect and gRPC-Web.
type bridge func(d *Dispatcher, name string) http.Handler

// asCall gives an HTTP request the context of a gRPC call, so that it goes through the same interceptors and handlers.
// A bridge applies no admission rules of its own.
func (d *Dispatcher) asCall(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := d.openHTTP(r, r.Header.Values("Authorization"))
		defer admit.CallOf(ctx).ReleaseReservation()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (d *Dispatcher) openHTTP(r *http.Request, authorization []string) context.Context {
	md := metadata.MD{
		":authority": {r.Host}, "authorization": authorization, "x-forwarded-for": r.Header.Values("X-Forwarded-For"),
	}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	ctx := peer.NewContext(r.Context(), &peer.Peer{Addr: net.TCPAddrFromAddrPort(from)})
	return d.open(metadata.NewIncomingContext(ctx, md), md, httpOutbox(r))
}

var bridgeOptions = connect.WithHandlerOptions(
	connect.WithReadMaxBytes(admit.MaxRequestSize),
	connect.WithCodec(binaryCodec{}),
	connect.WithCodec(strictJSON{"json"}), connect.WithCodec(strictJSON{"json; charset=utf-8"}),
	connect.WithCompression("gzip", nil, nil), // Connect would decompress a request of any size before rejecting it.
)

// unary returns the bridge to a unary handler.
func unary[Req, Resp any](handle func(*service, context.Context, *Req) (*Resp, error)) bridge {
	return func(d *Dispatcher, name string) http.Handler {
		serve := func(ctx context.Context, req *request[Req]) (resp *Resp, err error) {
			admit.CallOf(ctx).RequestArrived()
			err = d.intercept(ctx, name, func() error {
				if req.invalid != nil {
					return req.invalid
				}
				if err := reserveIfLarge(ctx, &req.message); err != nil {
					return err
				}
				if resp, err = handle(d.config.Service, ctx, &req.message); err == nil {
					shrinkToFit(ctx, any(resp).(proto.Message))
				}
				return err
			})
			return resp, toConnect(err)
		}
		return connect.NewUnaryHandlerSimple(name, serve, bridgeOptions)
	}
}

// streaming returns the bridge to a server-streaming handler.
func streaming[Req, Resp any](handle func(*service, *Req, grpc.ServerStreamingServer[Resp]) error) bridge {
	return func(d *Dispatcher, name string) http.Handler {
		serve := func(ctx context.Context, req *request[Req], out *connect.ServerStream[Resp]) error {
			admit.CallOf(ctx).RequestArrived()
			stream := newBridgedStream[Req, Resp](ctx, out.Conn())
			return toConnect(d.interceptStream(ctx, name, func() error {
				if req.invalid != nil {
					return req.invalid
				}
				return handle(d.config.Service, &req.message, stream)
			}))
		}
		return connect.NewServerStreamHandlerSimple(name, serve, bridgeOptions)
	}
}

// bidiStreaming returns the bridge to a bidirectional streaming handler. It requires HTTP/2.
func bidiStreaming[Req, Resp any](handle func(*service, grpc.BidiStreamingServer[Req, Resp]) error) bridge {
	return func(d *Dispatcher, name string) http.Handler {
		return connect.NewBidiStreamHandler(name, func(ctx context.Context, both *connect.BidiStream[Req, Resp]) error {
			admit.CallOf(ctx).RequestArrived()
			stream := newBridgedStream[Req, Resp](ctx, both.Conn())
			return toConnect(d.interceptStream(ctx, name, func() error { return handle(d.config.Service, stream) }))
		}, bridgeOptions)
	}
}

// A bridgedStream implements the methods of grpc.ServerStream that the handlers use, on top of a Connect stream.
type bridgedStream[Req any] struct {
	grpc.ServerStream
	ctx  context.Context
	conn connect.StreamingHandlerConn
}

func newBridgedStream[Req, Resp any](
	ctx context.Context, conn connect.StreamingHandlerConn,
) *grpc.GenericServerStream[Req, Resp] {
	return &grpc.GenericServerStream[Req, Resp]{ServerStream: bridgedStream[Req]{ctx: ctx, conn: conn}}
}

func (s bridgedStream[Req]) Context() context.Context { return s.ctx }

func (s bridgedStream[Req]) SendMsg(m any) error {
	// Connect makes a copy of the message for each stream. Reserve enough for JSON, which is the largest encoding.
	const jsonExpansion = 3
	call := admit.CallOf(s.ctx)
	reservation, err := call.Outbox.Reserve(s.ctx, call.From, jsonExpansion*binarySize(m.(proto.Message)))
	if err != nil {
		return err
	}
	defer reservation.Release()
	if s.conn.Send(m) != nil { // The client has disconnected, which is not a server error.
		return context.Canceled
	}
	return nil
}

func (s bridgedStream[Req]) RecvMsg(m any) error {
	var req request[Req]
	err := s.conn.Receive(&req)
	if err == nil {
		proto.Merge(m.(proto.Message), any(&req.message).(proto.Message))
		return req.invalid
	} else if errors.Is(err, io.EOF) {
		return err
	}
	return status.Error(codes.Code(connect.CodeOf(err)), err.Error())
}

func toConnect(err error) error {
	if err == nil {
		return nil
	}
	s := status.Convert(err)
	e := connect.NewError(connect.Code(s.Code()), errors.New(s.Message()))
	for _, packed := range s.Proto().GetDetails() {
		if detail, err := connect.NewErrorDetail(packed); err == nil {
			e.AddDetail(detail)
		}
	}
	for key, values := range rpc.Trailer(s) {
		e.Meta().Set(key, values[0])
	}
	return e
}
