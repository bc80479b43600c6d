package server

import (
	"context"

	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A healthCheck answers for the server on both of its ports.
type healthCheck struct{ *health.Server }

func (h healthCheck) set(healthy bool) {
	status := grpc_health_v1.HealthCheckResponse_NOT_SERVING
	if healthy {
		status = grpc_health_v1.HealthCheckResponse_SERVING
	}
	h.SetServingStatus("", status)
	h.SetServingStatus(pb.TicTacToe_ServiceDesc.ServiceName, status)
}

func (h healthCheck) serving() bool {
	resp, _ := h.Check(context.Background(), &grpc_health_v1.HealthCheckRequest{})
	return resp.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING
}
