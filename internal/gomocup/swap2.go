package gomocup

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// A Swap2Reply is an engine's decision in a step of Swap2.
type Swap2Reply struct {
	Action engine.Swap2Action
	// Move is O's first move if the action takes the side O, because the protocol combines the two in one reply.
	Move engine.Cell
}

// swapWord is the reply that takes the side X, in either step that has a choice.
const swapWord = "SWAP"

// expectedReplies describes the valid replies in each step.
var expectedReplies = map[engine.Swap2Step]string{
	engine.PlaceThree:       "three points",
	engine.ChooseOrPlaceTwo: "SWAP, one point or two points",
	engine.Choose:           "SWAP or one point",
}

// Swap2 asks the engine for the step of Swap2 that follows the given 0, 3 or 5 stones. Use ProbeSwap2 first to check
// that the program supports it. Swap2 does not check that the cells in the reply are legal. If ctx is done first, the
// engine is killed.
func (e *Engine) Swap2(ctx context.Context, stones []engine.Cell, t TimeLimits) (Swap2Reply, error) {
	e.WaitAfterMove()
	e.process.expectsSwap2.Store(true)
	defer e.process.expectsSwap2.Store(false)
	e.moves, e.playedSwap2 = nil, true
	line, err := e.ask(ctx, append(t.lines(), e.swap2Board(stones)...), isSwap2Reply)
	if err != nil {
		return Swap2Reply{}, err
	}
	step, reply := engine.Swap2StepAt(len(stones)), parseSwap2Reply(line)
	if step.Check(reply.Action) != nil {
		return Swap2Reply{}, fmt.Errorf(
			"it answered SWAP2BOARD with %.60q, but with %d stones on the board the reply must be %s",
			line, len(stones), expectedReplies[step])
	}
	return reply, nil
}

// swap2Board returns the lines of the SWAP2BOARD command.
func (e *Engine) swap2Board(stones []engine.Cell) []string {
	lines := []string{"SWAP2BOARD"}
	if e.process.program.Traits.isRapfi.Load() {
		// The protocol has no owner field here, but Rapfi drops each stone that lacks one.
		lines = append(lines, stonesWithOwners(stones)...)
	} else {
		for _, cell := range stones {
			lines = append(lines, Point(cell))
		}
	}
	return append(lines, "DONE")
}

func isSwap2Reply(line string) bool {
	return strings.EqualFold(line, swapWord) || len(parsePoints(line)) > 0
}

// parseSwap2Reply parses a line for which isSwap2Reply is true.
func parseSwap2Reply(line string) Swap2Reply {
	switch cells := parsePoints(line); len(cells) {
	case 0:
		return Swap2Reply{Action: engine.Swap2Action{Side: engine.X}}
	case 1:
		return Swap2Reply{Action: engine.Swap2Action{Side: engine.O}, Move: cells[0]}
	default:
		return Swap2Reply{Action: engine.Swap2Action{Cells: cells}}
	}
}

var commaAndSpaces = regexp.MustCompile(`\s*,\s*`)

// parsePoints parses points that are separated by spaces. It returns nil if the text contains anything else.
func parsePoints(text string) (cells []engine.Cell) {
	for field := range strings.FieldsSeq(commaAndSpaces.ReplaceAllString(text, ",")) {
		cell, ok := parsePoint(field)
		if !ok {
			return nil
		}
		cells = append(cells, cell)
	}
	return cells
}

// formatPoints formats cells in the protocol's form, separated by spaces.
func formatPoints(cells []engine.Cell) string {
	points := make([]string, len(cells))
	for i, cell := range cells {
		points[i] = Point(cell)
	}
	return strings.Join(points, " ")
}
