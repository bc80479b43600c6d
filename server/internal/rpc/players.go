package rpc

import (
	"context"
	"errors"
	"unicode/utf8"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/players"
)

const minRetrySecret, maxRetrySecret = 22, 64

// CreatePlayer implements pb.TicTacToeServer.
func (s *Service) CreatePlayer(ctx context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	// Validate the fields first, so that the user is not asked for a signup code only to have the name rejected.
	if _, err := names.Parse(req.GetName()); err != nil {
		return nil, err
	}
	credentials, err := s.readCredentials(req.GetRetrySecret())
	if err != nil {
		return nil, err
	}
	p, err := s.signUp(ctx, req, credentials)
	if err != nil {
		return nil, err
	}
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: credentials.Token}, nil
}

func (s *Service) readCredentials(retrySecret string) (players.Credentials, error) {
	switch length := utf8.RuneCountInString(retrySecret); {
	case length == 0:
		return players.RandomCredentials(), nil
	case length < minRetrySecret || length > maxRetrySecret:
		err := BadField("retry_secret", "must have %d to %d characters", minRetrySecret, maxRetrySecret)
		return players.Credentials{}, err
	default:
		return players.DeriveCredentials(retrySecret, s.config.Installation), nil
	}
}

// signUp creates a player, or returns the player that an earlier call created. A retry is not a signup, so the limits
// on signups neither count it nor reject it.
func (s *Service) signUp(
	ctx context.Context, req *pb.CreatePlayerRequest, c players.Credentials,
) (*match.Player, error) {
	if req.GetRetrySecret() != "" {
		if p, err := s.config.Players.Created(ctx, c); !errors.Is(err, players.ErrNoSuchPlayer) {
			return p, err
		}
	}
	if err := s.config.Gate.AdmitSignUp(admit.CallOf(ctx), req.GetSignupCode()); err != nil {
		return nil, err
	}
	p, isNew, err := s.config.Players.Create(ctx, req.GetName(), c)
	if isNew {
		// Log the player's id but not the name, so that the log has nothing to erase when the player is deleted.
		s.config.Log.Info("player signed up", "player", p.ID, "from", admit.CallOf(ctx).From.String())
	}
	return p, err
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
