package rpc

import (
	"cmp"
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
	findPosition := s.positionInGame
	if req.GetPosition() != nil {
		findPosition = s.givenPosition
	}
	position, err := findPosition(ctx, req)
	if err != nil {
		return nil, err
	}
	a, err := s.config.Computer.Analyze(ctx, caller(ctx).ID, position)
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

// positionInGame returns a function that builds the position that a request selects with game_id and move_count.
func (s *Service) positionInGame(ctx context.Context, req *pb.AnalyzeRequest) (func() *engine.Game, error) {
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
	return func() *engine.Game { return game.BoardAfter(moves) }, nil
}

// givenPosition validates the position in a request, and returns a function that returns it.
func (s *Service) givenPosition(ctx context.Context, req *pb.AnalyzeRequest) (func() *engine.Game, error) {
	if req.GetGameId() != "" || req.MoveCount != nil {
		return nil, BadField("position", "cannot be combined with game_id or move_count")
	}
	var board *engine.Game
	var invalid error
	if err := s.queueInput(ctx, func() { board, invalid = readPosition(req.GetPosition()) }); err != nil {
		return nil, err
	}
	return func() *engine.Game { return board }, invalid
}

func readPosition(p *pb.Position) (*engine.Game, error) {
	given := cmp.Or(p.GetRules(), &pb.Rules{})
	rules, err := readRules(&pb.Rules{Size: given.Size, WinLength: given.WinLength, Variant: given.GetVariant()}, 0)
	if err != nil {
		return nil, inField("position", err)
	}
	cells, err := readCells("position.moves", p.GetMoves())
	if err != nil {
		return nil, err
	}
	board, err := engine.New(rules.Board())
	if err != nil {
		return nil, err
	}
	for i, cell := range cells {
		if err := board.Play(match.SideOfMove(i), cell); err != nil {
			return nil, BadField("position.moves", "is illegal at move %d: %v", i+1, err)
		}
	}
	return board, nil
}
