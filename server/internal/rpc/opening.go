package rpc

import (
	"context"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

// maxOpeningCells is the most stones that any step of an opening places.
const maxOpeningCells = 3

// PlayOpening implements pb.TicTacToeServer.
func (s *Service) PlayOpening(ctx context.Context, req *pb.PlayOpeningRequest) (*pb.PlayOpeningResponse, error) {
	me := caller(ctx)
	command, err := readPlayOpening(me, req)
	if err != nil {
		return nil, err
	}
	game, err := s.changeGame(ctx, req.GetGameId(), command)
	if err != nil {
		return nil, err
	}
	return &pb.PlayOpeningResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

func readPlayOpening(me *match.Player, req *pb.PlayOpeningRequest) (match.PlayOpening, error) {
	if req.GetStep() == pb.Swap2Step_SWAP2_STEP_UNSPECIFIED {
		return match.PlayOpening{}, BadField("step", "is required")
	} else if err := checkEnum("step", req.GetStep()); err != nil {
		return match.PlayOpening{}, err
	}
	step := engine.Swap2Step(req.GetStep()) // The engine's steps have the same numbers as the protobuf enum.
	side, err := readMark("side", req.GetSide())
	if err != nil {
		return match.PlayOpening{}, err
	}
	cells, err := readCells("cells", req.GetCells())
	if err != nil {
		return match.PlayOpening{}, err
	}
	action := engine.Swap2Action{Cells: cells, Side: side}
	return match.PlayOpening{By: me, Step: step, Action: action}, checkAction(step, action)
}

// checkAction returns an error that names the field at fault, unless the action has the form that the step requires.
func checkAction(step engine.Swap2Step, action engine.Swap2Action) error {
	switch {
	case step.Check(action) == nil:
		return nil
	case action.Side != engine.None && len(action.Cells) > 0:
		return BadField("side", "cannot be combined with cells")
	case action.Side != engine.None:
		return BadField("side", "cannot be set in the step to %v", step)
	case step.Stones() == 0:
		return BadField("side", "is required in the step to %v", step)
	case step.AllowsSide():
		return BadField("cells", "must have %d cells unless side is set, but has %d", step.Stones(), len(action.Cells))
	default:
		return BadField("cells", "must have %d cells, but has %d", step.Stones(), len(action.Cells))
	}
}

// toSwap2 returns nil for a game without the rule.
func toSwap2(s *match.Snapshot) *pb.Swap2 {
	if s.Setup.Rules.OpeningRule != engine.Swap2 {
		return nil
	}
	return &pb.Swap2{
		Step: pb.Swap2Step(s.Swap2.Step), Opener: marks[s.Swap2.Opener], StoneCount: int32(s.Swap2.Stones),
	}
}
