package gomocup

import (
	"context"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// swap2 answers SWAP2BOARD. Afterward the brain owns the X stones, unless it has taken O. That is correct for a manager
// that continues with TURN instead of BOARD, because the next move is always O's.
func (s *session) swap2(ctx context.Context) (string, error) {
	stones, err := s.readSwap2Board()
	if err != nil {
		return "", err
	}
	xStones, oStones := splitBySide(stones)
	board, err := s.position(oStones, xStones)
	if err != nil {
		return "", err
	}
	// The reply that takes O includes a move, so the choice and the move each get half of the time.
	player := s.player()
	player.ThinkTime = (player.ThinkTime + 1) / 2
	action, err := player.Swap2(ctx, board)
	if err != nil {
		return "", err
	}
	if action.Side == engine.O {
		cell, err := player.Move(ctx, board)
		if err != nil {
			return "", err
		}
		s.others, s.own = splitBySide(append(stones, cell))
		return Point(cell), nil
	}
	s.own, s.others = splitBySide(append(stones, action.Cells...))
	if action.Side == engine.X {
		return swapWord, nil
	}
	return formatPoints(action.Cells), nil
}

// readSwap2Board reads the stones of a SWAP2BOARD command. It ignores an owner field, which a manager that was written
// for Rapfi adds.
func (s *session) readSwap2Board() (stones []engine.Cell, err error) {
	err = s.readUntilDone(func(line string) error {
		point := line
		if strings.Count(line, ",") == 2 {
			point = line[:strings.LastIndex(line, ",")]
		}
		cell, ok := parsePoint(point)
		if !ok {
			return fmt.Errorf("invalid stone %.20q: expected X,Y such as 7,7", line)
		}
		stones = append(stones, cell)
		return nil
	})
	if err == nil && engine.Swap2StepAt(len(stones)) == engine.Settled {
		return nil, fmt.Errorf("SWAP2BOARD must have 0, 3 or 5 stones, not %d", len(stones))
	}
	return stones, err
}

// splitBySide divides stones that are in the order of play between X and O.
func splitBySide(stones []engine.Cell) (x, o []engine.Cell) {
	for i, cell := range stones {
		if i%2 == 0 {
			x = append(x, cell)
		} else {
			o = append(o, cell)
		}
	}
	return x, o
}
