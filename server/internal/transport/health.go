package transport

import (
	"context"

	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Health reports the server's health on both of its ports.
type Health struct{ *health.Server }

// NewHealth returns a Health whose initial status is SERVING.
func NewHealth() Health {
	h := Health{health.NewServer()}
	h.Set(true)
	return h
}

// Set sets the status of all services to SERVING or NOT_SERVING.
func (h Health) Set(healthy bool) {
	status := grpc_health_v1.HealthCheckResponse_NOT_SERVING
	if healthy {
		status = grpc_health_v1.HealthCheckResponse_SERVING
	}
	for _, service := range []string{"", pb.TicTacToe_ServiceDesc.ServiceName, pb.Tournaments_ServiceDesc.ServiceName} {
		h.SetServingStatus(service, status)
	}
}

// Serving reports whether a health check would return SERVING.
func (h Health) Serving() bool {
	resp, _ := h.Check(context.Background(), &grpc_health_v1.HealthCheckRequest{})
	return resp.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING
}
