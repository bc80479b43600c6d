package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// CreatePlayer implements pb.TicTacToeServer.
func (s *Service) CreatePlayer(ctx context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	// Validate the name first, so that the user is not asked for a signup code only to have the name rejected.
	if _, err := names.Parse(req.GetName()); err != nil {
		return nil, err
	}
	if err := s.config.Gate.AdmitSignUp(admit.CallOf(ctx), req.GetSignupCode()); err != nil {
		return nil, err
	}
	p, token, err := s.config.Players.Create(req.GetName())
	if err != nil {
		return nil, err
	}
	// Log the player's id but not the name, so that the log has nothing to erase when the player is deleted.
	s.config.Log.Info("player signed up", "player", p.ID, "from", admit.CallOf(ctx).From.String())
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: token}, nil
}

// GetPlayer implements pb.TicTacToeServer.
func (s *Service) GetPlayer(ctx context.Context, _ *pb.GetPlayerRequest) (*pb.GetPlayerResponse, error) {
	return &pb.GetPlayerResponse{Player: toPlayer(caller(ctx))}, nil
}

// RenamePlayer implements pb.TicTacToeServer.
func (s *Service) RenamePlayer(ctx context.Context, req *pb.RenamePlayerRequest) (*pb.RenamePlayerResponse, error) {
	p, err := s.config.Players.Rename(ctx, admit.CallOf(ctx).Token(), req.GetName())
	if err != nil {
		return nil, err
	}
	return &pb.RenamePlayerResponse{Player: toPlayer(p)}, nil
}

// ReplaceToken implements pb.TicTacToeServer.
func (s *Service) ReplaceToken(ctx context.Context, _ *pb.ReplaceTokenRequest) (*pb.ReplaceTokenResponse, error) {
	token, err := s.config.Players.ReplaceToken(ctx, admit.CallOf(ctx).Token())
	if err != nil {
		return nil, err
	}
	return &pb.ReplaceTokenResponse{Token: token}, nil
}

// DeletePlayer implements pb.TicTacToeServer.
func (s *Service) DeletePlayer(ctx context.Context, _ *pb.DeletePlayerRequest) (*pb.DeletePlayerResponse, error) {
	if err := s.config.Players.DeleteByToken(ctx, admit.CallOf(ctx).Token()); err != nil {
		return nil, err
	}
	s.config.Log.Info("player deleted at their own request", "player", caller(ctx).ID)
	return &pb.DeletePlayerResponse{}, nil
}
