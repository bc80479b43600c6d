package rpc

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/computer"
)

var provedStatuses = map[engine.Status]pb.GameStatus{
	engine.InProgress: pb.GameStatus_GAME_STATUS_IN_PROGRESS,
	engine.XWon:       pb.GameStatus_GAME_STATUS_X_WON,
	engine.OWon:       pb.GameStatus_GAME_STATUS_O_WON,
	engine.Draw:       pb.GameStatus_GAME_STATUS_DRAW,
}

// Analyze implements pb.TicTacToeServer.
func (s *Service) Analyze(ctx context.Context, req *pb.AnalyzeRequest) (*pb.AnalyzeResponse, error) {
	if s.config.NoComputer {
		return nil, errNoComputer
	}
	game, err := s.game(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	moves := int(valueOr(req.MoveCount, int32(game.MoveCount)))
	if !game.CanAnalyze(caller(ctx)) {
		return nil, match.ErrAnalysisNotAllowed
	} else if moves < 0 || moves > game.MoveCount {
		return nil, BadField("move_count", "must be between 0 and the number of moves (%d), not %d",
			game.MoveCount, moves)
	}
	a, err := s.config.Computer.Analyze(ctx, caller(ctx).ID, func() *engine.Game { return game.BoardAfter(moves) })
	if errors.Is(err, computer.ErrTooManyAnalyses) {
		return nil, &admit.Error{What: "concurrent analyses", IsQuota: true, RetryAfter: time.Second}
	} else if err != nil {
		return nil, err
	}
	resp := &pb.AnalyzeResponse{Proved: provedStatuses[a.Proved], XShare: &a.XShare}
	for _, move := range a.Line {
		resp.Line = append(resp.Line, toPly(move))
	}
	if len(resp.Line) > 0 {
		resp.BestMove = &pb.Cell{Row: resp.Line[0].Row, Col: resp.Line[0].Col}
	}
	return resp, nil
}
