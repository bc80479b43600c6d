// Package rpc is the TicTacToe service. It checks tokens and fields, converts
// to and from protobuf, and is the only place where errors become statuses.
package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/limit"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

// Service implements the TicTacToe service. Its methods must be called through
// a Gate, which tells them who calls and translates their errors.
type Service struct {
	pb.UnimplementedTicTacToeServer

	Referee    *referee.Referee
	Players    *players.Registry
	Codec      *Codec
	Addresses  Addresses
	Limits     limit.Limits
	SignupCode string // empty for none
}

// CreatePlayer implements the service.
func (s *Service) CreatePlayer(ctx context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	if err := s.checkSignUp(ctx, req.GetSignupCode()); err != nil {
		return nil, err
	}
	p, token, err := s.Players.Create(req.GetName())
	if err != nil {
		return nil, err
	}
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: token}, nil
}

// Move implements the service.
func (s *Service) Move(ctx context.Context, req *pb.MoveRequest) (*pb.MoveResponse, error) {
	move, err := readMove(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	game, err := s.do(ctx, req.GetGameId(), move)
	if err != nil {
		return nil, err
	}
	return &pb.MoveResponse{Game: s.Codec.share(game)}, nil
}

// Resign implements the service.
func (s *Service) Resign(ctx context.Context, req *pb.ResignRequest) (*pb.ResignResponse, error) {
	game, err := s.do(ctx, req.GetGameId(), match.Resign{By: caller(ctx)})
	if err != nil {
		return nil, err
	}
	return &pb.ResignResponse{Game: toGame(game)}, nil
}

func (s *Service) do(ctx context.Context, gameID string, c match.Command) (*match.Snapshot, error) {
	id, err := s.locate(ctx, gameID)
	if err != nil {
		return nil, err
	}
	return s.Referee.Do(ctx, id, c)
}

// GetStatus implements the service.
func (s *Service) GetStatus(ctx context.Context, req *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	id, err := s.locate(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	m, err := s.Referee.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	resp := &pb.GetStatusResponse{Status: toStatus(m.Snapshot)}
	return resp, inBulk(ctx, m.MoveCount >= longGame, func() {
		if resp.Game = toGame(m.Snapshot); req.GetIncludeMoves() {
			resp.Moves = toPlies(m.Snapshot)
		}
	})
}
