package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/tap"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// A GRPCServer speaks gRPC on a port.
type GRPCServer struct{ grpc *grpc.Server }

// NewGRPCServer returns a server of the service, with TLS unless secure is nil.
func NewGRPCServer(d *Dispatcher, secure *tls.Config) GRPCServer {
	security := insecure.NewCredentials()
	if secure != nil {
		security = credentials.NewTLS(secure)
	}
	s := grpc.NewServer(
		grpc.Creds(outboxes{delayedAcks{security}, d.config.Gate.Backlog}),
		grpc.InTapHandle(d.grpcTap),
		grpc.UnaryInterceptor(d.grpcUnary),
		grpc.StreamInterceptor(d.grpcStream),
		grpc.ForceServerCodecV2(replyCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.WaitForHandlers(true), // The store is closed after Stop.
		grpc.MaxRecvMsgSize(admit.MaxRequestSize),
		grpc.MaxHeaderListSize(admit.MaxHeaderSize),
		grpc.MaxConcurrentStreams(admit.MaxCallsPerConnection),
		grpc.ConnectionTimeout(admit.SilenceLimit),
		// Requests are small, so a connection needs little to read them into, and
		// sizing its windows to the link would cost a ping for each.
		grpc.ReadBufferSize(1<<10), grpc.StaticStreamWindowSize(64<<10), grpc.StaticConnWindowSize(64<<10),
		// A worker keeps its stack, which a new goroutine would have to grow. Each open
		// stream holds one, and calls past the last get goroutines. They are used in
		// turn, so many more would each be out of the processor's cache when needed.
		grpc.NumStreamWorkers(256),
		// By default a client that pings is thrown out, and one that has vanished
		// is noticed after two hours.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{
			MinTime: 5 * time.Second, PermitWithoutStream: true,
		}),
		grpc.KeepaliveParams(keepalive.ServerParameters{
			Time: time.Minute, Timeout: 20 * time.Second, MaxConnectionIdle: admit.IdleLimit,
		}),
	)
	pb.RegisterTicTacToeServer(s, d.config.Service)
	pb.RegisterTournamentsServer(s, d.config.Service)
	if d.config.Gate.Secret != "" {
		pb.RegisterAdminServer(s, d.config.Service)
	}
	grpc_health_v1.RegisterHealthServer(s, d.config.Health)
	reflection.Register(s)
	return GRPCServer{s}
}

// Serve returns nil once Stop has been called.
func (s GRPCServer) Serve(l net.Listener) error {
	if err := s.grpc.Serve(l); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

// Stop lets calls finish until ctx ends, and then closes their connections.
func (s GRPCServer) Stop(ctx context.Context) {
	cancel := context.AfterFunc(ctx, s.grpc.Stop)
	defer cancel()
	s.grpc.GracefulStop()
}

func (d *Dispatcher) grpcTap(ctx context.Context, info *tap.Info) (context.Context, error) {
	return d.open(ctx, info.Header, grpcOutbox(ctx)), nil
}

func (d *Dispatcher) grpcUnary(
	ctx context.Context, req any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler,
) (resp any, err error) {
	visit := admit.VisitOf(ctx)
	visit.RequestArrived()
	defer visit.ReleaseReservation()
	err = d.intercept(ctx, info.FullMethod, func() error {
		if err := reserveIfLarge(ctx, req); err != nil {
			return err
		}
		message, err := handle(ctx, req)
		if err != nil {
			return err
		}
		if resp, err = queueReply(ctx, message, unaryOverhead, visit.Reservation); err == nil {
			visit.Reservation = nil // The reply holds it now.
		}
		return err
	})
	return resp, err
}

func (d *Dispatcher) grpcStream(
	srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler,
) error {
	ctx := stream.Context()
	defer admit.VisitOf(ctx).RequestArrived() // A call that is rejected is not silent.
	if info.IsClientStream {
		// If its own context ended a wait in RecvMsg, gRPC would answer before the handler could say why.
		ctx = admit.VisitOf(ctx).WithTokenCancel(ctx)
	}
	return d.interceptStream(ctx, info.FullMethod, func() error { return handle(srv, gatedStream{stream, ctx}) })
}

// A gatedStream tells the gate when a request has arrived, and waits for room for each reply.
type gatedStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s gatedStream) Context() context.Context { return s.ctx }

func (s gatedStream) RecvMsg(m any) error {
	defer admit.VisitOf(s.Context()).RequestArrived()
	return s.ServerStream.RecvMsg(m)
}

func (s gatedStream) SendMsg(m any) error {
	reply, err := queueReply(s.ctx, m, messageOverhead, nil)
	if err != nil {
		return err
	}
	return s.ServerStream.SendMsg(reply)
}
