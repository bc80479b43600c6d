package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// CreatePlayer implements the service.
func (s *Service) CreatePlayer(ctx context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	if err := s.config.Gate.AdmitSignUp(admit.VisitOf(ctx), req.GetSignupCode()); err != nil {
		return nil, err
	}
	p, token, err := s.config.Players.Create(req.GetName())
	if err != nil {
		return nil, err
	}
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: token}, nil
}
