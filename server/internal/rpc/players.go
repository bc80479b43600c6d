package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// CreatePlayer implements the service.
func (s *Service) CreatePlayer(ctx context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	if _, err := names.Parse(req.GetName()); err != nil { // Nobody should be asked for a code first.
		return nil, err
	}
	if err := s.config.Gate.AdmitSignUp(admit.VisitOf(ctx), req.GetSignupCode()); err != nil {
		return nil, err
	}
	p, token, err := s.config.Players.Create(req.GetName())
	if err != nil {
		return nil, err
	}
	// The log knows players by their ids alone, so that it holds no name to erase.
	s.config.Log.Info("player signed up", "player", p.ID, "from", admit.VisitOf(ctx).From.String())
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: token}, nil
}

// GetPlayer implements the service.
func (s *Service) GetPlayer(ctx context.Context, _ *pb.GetPlayerRequest) (*pb.GetPlayerResponse, error) {
	return &pb.GetPlayerResponse{Player: toPlayer(caller(ctx))}, nil
}

// RenamePlayer implements the service.
func (s *Service) RenamePlayer(ctx context.Context, req *pb.RenamePlayerRequest) (*pb.RenamePlayerResponse, error) {
	p, err := s.config.Players.Rename(ctx, admit.VisitOf(ctx).Token(), req.GetName())
	if err != nil {
		return nil, err
	}
	return &pb.RenamePlayerResponse{Player: toPlayer(p)}, nil
}

// ReplaceToken implements the service.
func (s *Service) ReplaceToken(ctx context.Context, _ *pb.ReplaceTokenRequest) (*pb.ReplaceTokenResponse, error) {
	token, err := s.config.Players.ReplaceToken(ctx, admit.VisitOf(ctx).Token())
	if err != nil {
		return nil, err
	}
	return &pb.ReplaceTokenResponse{Token: token}, nil
}

// DeletePlayer implements the service.
func (s *Service) DeletePlayer(ctx context.Context, _ *pb.DeletePlayerRequest) (*pb.DeletePlayerResponse, error) {
	if err := s.config.Players.DeleteByToken(ctx, admit.VisitOf(ctx).Token()); err != nil {
		return nil, err
	}
	s.config.Log.Info("player deleted at their own request", "player", caller(ctx).ID)
	return &pb.DeletePlayerResponse{}, nil
}
