package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// A bridge makes an HTTP request look like a gRPC call. It has no rules of its own.
type bridge struct {
	mux     *http.ServeMux
	gate    *rpc.Gate
	options connect.HandlerOption
}

func newBridge(s *rpc.Service, gate *rpc.Gate) *bridge {
	b := &bridge{http.NewServeMux(), gate, connect.WithHandlerOptions(
		connect.WithReadMaxBytes(rpc.MaxRequestSize),
		connect.WithCompression("gzip", nil, nil), // Connect would inflate all of a bomb before refusing it.
	)}
	unary(b, pb.TicTacToe_CreatePlayer_FullMethodName, s.CreatePlayer)
	unary(b, pb.TicTacToe_CreateGame_FullMethodName, s.CreateGame)
	unary(b, pb.TicTacToe_JoinGame_FullMethodName, s.JoinGame)
	unary(b, pb.TicTacToe_Move_FullMethodName, s.Move)
	unary(b, pb.TicTacToe_GetStatus_FullMethodName, s.GetStatus)
	unary(b, pb.TicTacToe_Resign_FullMethodName, s.Resign)
	unary(b, pb.TicTacToe_FindMatch_FullMethodName, s.FindMatch)
	unary(b, pb.TicTacToe_Rematch_FullMethodName, s.Rematch)
	unary(b, pb.TicTacToe_ListGames_FullMethodName, s.ListGames)
	unary(b, pb.TicTacToe_GetServerInfo_FullMethodName, s.GetServerInfo)
	streaming(b, pb.TicTacToe_Watch_FullMethodName, s.Watch)
	return b
}

func (b *bridge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" { // what curl -d calls anything
		r.Header.Set("Content-Type", "application/json")
	}
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold a stream back

	md := metadata.MD{":authority": {r.Host}, "authorization": r.Header.Values("Authorization"), "x-forwarded-for": r.Header.Values("X-Forwarded-For")}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	ctx := peer.NewContext(metadata.NewIncomingContext(r.Context(), md), &peer.Peer{Addr: net.TCPAddrFromAddrPort(from)})
	ctx, _ = b.gate.Open(ctx, &tap.Info{Header: md})              // which refuses nothing
	r.Body = http.MaxBytesReader(w, r.Body, 2*rpc.MaxRequestSize) // or the rest of one too large would be read
	b.mux.ServeHTTP(w, r.WithContext(ctx))
}

func unary[Req, Resp any](b *bridge, method string, handle func(context.Context, *Req) (*Resp, error)) {
	info := &grpc.UnaryServerInfo{FullMethod: method}
	b.mux.Handle(method, connect.NewUnaryHandlerSimple(method, func(ctx context.Context, req *Req) (*Resp, error) {
		resp, err := b.gate.Unary(ctx, req, info, func(ctx context.Context, _ any) (any, error) { return handle(ctx, req) })
		if err != nil {
			return nil, toConnect(err)
		}
		context.AfterFunc(ctx, b.gate.Owe(ctx, resp.(proto.Message))) // The request ends once its reply is written.
		return resp.(*Resp), nil
	}, b.options))
}

func streaming[Req, Resp any](b *bridge, method string, handle func(*Req, grpc.ServerStreamingServer[Resp]) error) {
	info := &grpc.StreamServerInfo{FullMethod: method, IsServerStream: true}
	b.mux.Handle(method, connect.NewServerStreamHandlerSimple(method, func(ctx context.Context, req *Req, out *connect.ServerStream[Resp]) error {
		return toConnect(b.gate.Stream(nil, stream{ctx: ctx, conn: out.Conn()}, info, func(_ any, s grpc.ServerStream) error {
			return handle(req, &grpc.GenericServerStream[Req, Resp]{ServerStream: s})
		}))
	}, b.options))
}

// A stream is as much of a grpc.ServerStream as a server-streaming handler uses.
type stream struct {
	grpc.ServerStream
	ctx  context.Context
	conn connect.StreamingHandlerConn
}

func (s stream) Context() context.Context { return s.ctx }

func (s stream) SendMsg(m any) error {
	if s.conn.Send(m) != nil { // The client has gone, which is no fault of ours.
		return context.Canceled
	}
	return nil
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
