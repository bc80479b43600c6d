package server

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

type grpcProtocol struct{ *grpc.Server }

func newGRPC(service *rpc.Service, gate *rpc.Gate, checks healthCheck, secure *tls.Config) grpcProtocol {
	security := insecure.NewCredentials()
	if secure != nil {
		security = credentials.NewTLS(secure)
	}
	// There is no cap on a connection's streams, at which calls would wait in
	// silence. The gate's quotas refuse them instead.
	s := grpc.NewServer(
		grpc.Creds(delayedAcks{security}),
		grpc.ReadBufferSize(1<<10), // Each connection keeps one, and requests are small.
		grpc.InTapHandle(gate.Open),
		grpc.UnaryInterceptor(gate.UnaryOwed),
		grpc.StreamInterceptor(gate.Stream),
		grpc.ForceServerCodecV2(service.Codec),
		grpc.WaitForHandlers(true), // so that the store can be closed after Stop
		grpc.MaxRecvMsgSize(rpc.MaxRequestSize),
		grpc.MaxHeaderListSize(rpc.MaxHeaderSize),
		grpc.ConnectionTimeout(rpc.SilenceLimit),
		// Requests are small, and sizing windows to the link costs a ping for each.
		grpc.StaticStreamWindowSize(64<<10), grpc.StaticConnWindowSize(64<<10),
		// A worker keeps its stack, which a new goroutine would have to grow.
		// Each open stream holds one; calls past the last get goroutines.
		grpc.NumStreamWorkers(2048),
		// By default a client that pings is thrown out, and one that has vanished
		// is noticed after two hours.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: 20 * time.Second, MaxConnectionIdle: idleLimit}),
	)
	pb.RegisterTicTacToeServer(s, service)
	grpc_health_v1.RegisterHealthServer(s, checks)
	reflection.Register(s)
	return grpcProtocol{s}
}

func (p grpcProtocol) serve(l net.Listener) error {
	if err := p.Serve(l); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

func (p grpcProtocol) stop(ctx context.Context) {
	defer context.AfterFunc(ctx, p.Stop)()
	p.GracefulStop()
}
