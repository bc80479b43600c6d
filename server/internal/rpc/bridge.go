package rpc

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
)

// asCall makes an HTTP request look like a gRPC call, so that it meets the same
// interceptors and handlers. A bridge has no rules of its own.
func (s *Service) asCall(bridge http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := s.openHTTP(r, r.Header.Values("Authorization"))
		defer admit.VisitOf(ctx).ReleaseReservation()
		bridge.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (s *Service) openHTTP(r *http.Request, authorization []string) context.Context {
	md := metadata.MD{":authority": {r.Host}, "authorization": authorization, "x-forwarded-for": r.Header.Values("X-Forwarded-For")}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	ctx := peer.NewContext(metadata.NewIncomingContext(r.Context(), md), &peer.Peer{Addr: net.TCPAddrFromAddrPort(from)})
	return s.open(ctx, md, httpOutbox(r))
}

var bridgeOptions = connect.WithHandlerOptions(
	connect.WithReadMaxBytes(admit.MaxRequestSize),
	connect.WithCodec(strictJSON{"json"}), connect.WithCodec(strictJSON{"json; charset=utf-8"}),
	connect.WithCompression("gzip", nil, nil), // Connect would inflate a request of any size before refusing it.
)

// unary returns the bridge to a unary handler.
func unary[Req, Resp any](handle func(*Service, context.Context, *Req) (*Resp, error)) func(*Service, string) http.Handler {
	return func(s *Service, name string) http.Handler {
		return connect.NewUnaryHandlerSimple(name, func(ctx context.Context, req *request[Req]) (resp *Resp, err error) {
			admit.VisitOf(ctx).RequestArrived()
			err = s.intercept(ctx, name, func() error {
				if req.invalid != nil {
					return req.invalid
				}
				if err := reserveIfLarge(ctx, &req.message); err != nil {
					return err
				}
				if resp, err = handle(s, ctx, &req.message); err == nil {
					shrinkToFit(ctx, any(resp).(proto.Message))
				}
				return err
			})
			return resp, toConnect(err)
		}, bridgeOptions)
	}
}

// streaming returns the bridge to a server-streaming handler.
func streaming[Req, Resp any](handle func(*Service, *Req, grpc.ServerStreamingServer[Resp]) error) func(*Service, string) http.Handler {
	return func(s *Service, name string) http.Handler {
		serve := func(ctx context.Context, req *request[Req], out *connect.ServerStream[Resp]) error {
			admit.VisitOf(ctx).RequestArrived()
			stream := &grpc.GenericServerStream[Req, Resp]{ServerStream: bridgedStream[Req]{ctx: ctx, conn: out.Conn()}}
			return toConnect(s.interceptStream(ctx, name, func() error {
				if req.invalid != nil {
					return req.invalid
				}
				return handle(s, &req.message, stream)
			}))
		}
		return connect.NewServerStreamHandlerSimple(name, serve, bridgeOptions)
	}
}

// bothWays returns the bridge to a handler that streams in both directions, which takes HTTP/2.
func bothWays[Req, Resp any](handle func(*Service, grpc.BidiStreamingServer[Req, Resp]) error) func(*Service, string) http.Handler {
	return func(s *Service, name string) http.Handler {
		return connect.NewBidiStreamHandler(name, func(ctx context.Context, both *connect.BidiStream[Req, Resp]) error {
			admit.VisitOf(ctx).RequestArrived()
			stream := &grpc.GenericServerStream[Req, Resp]{ServerStream: bridgedStream[Req]{ctx: ctx, conn: both.Conn()}}
			return toConnect(s.interceptStream(ctx, name, func() error { return handle(s, stream) }))
		}, bridgeOptions)
	}
}

// A bridgedStream is as much of a grpc.ServerStream as a handler uses.
type bridgedStream[Req any] struct {
	grpc.ServerStream
	ctx  context.Context
	conn connect.StreamingHandlerConn
}

func (s bridgedStream[Req]) Context() context.Context { return s.ctx }

func (s bridgedStream[Req]) SendMsg(m any) error {
	const jsonExpansion = 3 // Each stream encodes a copy of its own, which is largest in JSON.
	visit := admit.VisitOf(s.ctx)
	room, err := visit.Outbox.Reserve(s.ctx, visit.From, jsonExpansion*proto.Size(m.(proto.Message)))
	if err != nil {
		return err
	}
	defer room.Release()
	if s.conn.Send(m) != nil { // The client has gone, which is no fault of ours.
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
	for key, values := range trailer(s) {
		e.Meta().Set(key, values[0])
	}
	return e
}
