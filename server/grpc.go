package server

import (
	"context"
	"errors"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

type grpcProtocol struct{ *grpc.Server }

func newGRPC(service *rpc.Service, gate *rpc.Gate, checks *health.Server) grpcProtocol {
	s := grpc.NewServer(
		grpc.UnaryInterceptor(gate.Unary),
		grpc.StreamInterceptor(gate.Stream),
		grpc.WaitForHandlers(true), // so that the store can be closed after Stop
		// By default a client that pings is thrown out, and one that has vanished
		// is noticed after two hours.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: 20 * time.Second}),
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

func setHealth(checks *health.Server, healthy bool) {
	status := grpc_health_v1.HealthCheckResponse_NOT_SERVING
	if healthy {
		status = grpc_health_v1.HealthCheckResponse_SERVING
	}
	checks.SetServingStatus("", status)
	checks.SetServingStatus(pb.TicTacToe_ServiceDesc.ServiceName, status)
}
