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

// A GRPCServer serves the gRPC port.
type GRPCServer struct{ grpc *grpc.Server }

// NewGRPCServer returns a gRPC server for the dispatcher's service. It uses TLS if tlsConfig is not nil.
func NewGRPCServer(d *Dispatcher, tlsConfig *tls.Config) GRPCServer {
	security := insecure.NewCredentials()
	if tlsConfig != nil {
		security = credentials.NewTLS(tlsConfig)
	}
	s := grpc.NewServer(
		grpc.Creds(outboxCredentials{delayedAcks{security}, d.config.Gate.Backlog}),
		grpc.InTapHandle(d.grpcTap),
		grpc.UnaryInterceptor(d.grpcUnary),
		grpc.StreamInterceptor(d.grpcStream),
		grpc.ForceServerCodecV2(replyCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.WaitForHandlers(true), // The store is closed after Stop, so Stop must wait for the handlers.
		grpc.MaxRecvMsgSize(admit.MaxRequestSize),
		grpc.MaxHeaderListSize(admit.MaxHeaderSize),
		grpc.MaxConcurrentStreams(admit.MaxCallsPerConnection),
		grpc.ConnectionTimeout(admit.RequestTimeout),
		// Requests are small, so a small read buffer is enough. Static flow control windows avoid the ping that dynamic
		// window sizing would send for each request.
		grpc.ReadBufferSize(1<<10), grpc.StaticStreamWindowSize(64<<10), grpc.StaticConnWindowSize(64<<10),
		// A pooled worker keeps its stack, which a new goroutine would have to grow. Each open stream occupies a
		// worker, and calls get new goroutines when all workers are busy. Workers are used in rotation, so in a much
		// larger pool each stack would have left the CPU cache before it is reused.
		grpc.NumStreamWorkers(256),
		// With gRPC's defaults, a client that sends keepalive pings is disconnected, and a dead client is detected only
		// after two hours.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{
			MinTime: 5 * time.Second, PermitWithoutStream: true,
		}),
		grpc.KeepaliveParams(keepalive.ServerParameters{
			Time: time.Minute, Timeout: 20 * time.Second, MaxConnectionIdle: admit.IdleTimeout,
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

// Serve accepts connections on l. It returns nil after Stop has been called.
func (s GRPCServer) Serve(l net.Listener) error {
	if err := s.grpc.Serve(l); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

// Stop shuts down gracefully. When ctx ends, it closes the connections of any calls that are still running.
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
	call := admit.CallOf(ctx)
	call.RequestArrived()
	defer call.ReleaseReservation()
	err = d.intercept(ctx, info.FullMethod, func() error {
		if err := reserveIfLarge(ctx, req); err != nil {
			return err
		}
		message, err := handle(ctx, req)
		if err != nil {
			return err
		}
		if resp, err = queueReply(ctx, message, unaryOverhead, call.Reservation); err == nil {
			call.Reservation = nil // The reply now owns the reservation.
		}
		return err
	})
	return resp, err
}

func (d *Dispatcher) grpcStream(
	srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler,
) error {
	ctx := stream.Context()
	defer admit.CallOf(ctx).RequestArrived() // Stop the request timeout even if the call is rejected.
	if info.IsClientStream {
		// Revoking the token must not cancel the stream's own context. That would interrupt RecvMsg, and gRPC would
		// then send its own status before the handler could report that the token was revoked.
		ctx = admit.CallOf(ctx).WithTokenCancel(ctx)
	}
	return d.interceptStream(ctx, info.FullMethod, func() error { return handle(srv, gatedStream{stream, ctx}) })
}

// A gatedStream notifies the gate when a request has arrived, and waits for buffer space before it sends each reply.
type gatedStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s gatedStream) Context() context.Context { return s.ctx }

func (s gatedStream) RecvMsg(m any) error {
	defer admit.CallOf(s.Context()).RequestArrived()
	return s.ServerStream.RecvMsg(m)
}

func (s gatedStream) SendMsg(m any) error {
	reply, err := queueReply(s.ctx, m, messageOverhead, nil)
	if err != nil {
		return err
	}
	return s.ServerStream.SendMsg(reply)
}
