package rpc

import (
	"context"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/games"
)

// Move implements pb.TicTacToeServer.
func (s *Service) Move(ctx context.Context, req *pb.MoveRequest) (*pb.MoveResponse, error) {
	move, err := readMove(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	game, err := s.changeGame(ctx, req.GetGameId(), move)
	if err != nil {
		return nil, err
	}
	return &pb.MoveResponse{Game: s.snapshots.get(game).game}, nil
}

// Resign implements pb.TicTacToeServer.
func (s *Service) Resign(ctx context.Context, req *pb.ResignRequest) (*pb.ResignResponse, error) {
	resign := match.Resign{
		By: caller(ctx), OnlyIfWaiting: req.GetOnlyIfWaiting(), ProgramFailed: req.GetProgramFailed(),
	}
	game, err := s.changeGame(ctx, req.GetGameId(), resign)
	if err != nil {
		return nil, err
	}
	return &pb.ResignResponse{Game: toGame(game)}, nil
}

// AcceptDraw implements pb.TicTacToeServer.
func (s *Service) AcceptDraw(ctx context.Context, req *pb.AcceptDrawRequest) (*pb.AcceptDrawResponse, error) {
	if req.GetMoveNumber() < 0 {
		return nil, errNegativeNumber
	}
	game, err := s.changeGame(ctx, req.GetGameId(), match.AcceptDraw{By: caller(ctx), Number: int(req.GetMoveNumber())})
	if err != nil {
		return nil, err
	}
	return &pb.AcceptDrawResponse{Game: toGame(game)}, nil
}

func (s *Service) changeGame(ctx context.Context, gameID string, c match.Command) (*match.Snapshot, error) {
	id, err := s.gameID(ctx, gameID)
	if err != nil {
		return nil, err
	}
	return s.config.Referee.Do(ctx, id, c)
}

// GetStatus implements pb.TicTacToeServer.
func (s *Service) GetStatus(ctx context.Context, req *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	game, err := s.game(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	resp := &pb.GetStatusResponse{Status: statuses[game.Result.Outcome]}
	err = s.queueIf(ctx, game.MoveCount >= games.LongGame, func() {
		resp.Game = toGame(game)
		if req.GetIncludeMoves() {
			resp.Moves, resp.MoveTimes, resp.StepTimes = toPlies(game)
		}
	})
	return resp, err
}
