// Package rpc is the TicTacToe service. It checks tokens and fields, converts
// to and from protobuf, and is the only place where errors become statuses.
package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

// Service implements the TicTacToe service. Its methods must be called through
// a Gate, which tells them who calls and translates their errors.
type Service struct {
	pb.UnimplementedTicTacToeServer

	Referee   *referee.Referee
	Players   *players.Registry
	Addresses Addresses
}

// CreatePlayer implements the service.
func (s *Service) CreatePlayer(_ context.Context, req *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	p, token, err := s.Players.Create(req.GetName())
	if err != nil {
		return nil, err
	}
	return &pb.CreatePlayerResponse{Player: toPlayer(p), Token: token}, nil
}

// CreateGame implements the service.
func (s *Service) CreateGame(ctx context.Context, req *pb.CreateGameRequest) (*pb.CreateGameResponse, error) {
	me := caller(ctx)
	setup, err := readSetup(me, req)
	var game *match.Snapshot
	if err == nil {
		game, err = s.Referee.Create(ctx, me, req.GetRequestId(), setup)
	} else {
		game, err = s.Referee.Recall(ctx, me, req.GetRequestId(), err)
	}
	if err != nil {
		return nil, err
	}
	return &pb.CreateGameResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// JoinGame implements the service.
func (s *Service) JoinGame(ctx context.Context, req *pb.JoinGameRequest) (*pb.JoinGameResponse, error) {
	me := caller(ctx)
	game, err := s.do(ctx, req.GetGameId(), match.Join{By: me})
	if err != nil {
		return nil, err
	}
	return &pb.JoinGameResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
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
	return &pb.MoveResponse{Game: toGame(game)}, nil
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
	id, err := readID(gameID)
	if err != nil {
		return nil, err
	}
	return s.Referee.Do(ctx, id, c)
}

// GetStatus implements the service.
func (s *Service) GetStatus(ctx context.Context, req *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	id, err := readID(req.GetGameId())
	if err != nil {
		return nil, err
	}
	m, err := s.Referee.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	resp := &pb.GetStatusResponse{Status: toStatus(m.Snapshot), Game: toGame(m.Snapshot)}
	if req.GetIncludeMoves() {
		resp.Moves = make([]*pb.Ply, m.MoveCount)
		for i, move := range m.Moves() {
			resp.Moves[i] = toPly(move)
		}
	}
	return resp, nil
}
