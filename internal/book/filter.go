package book

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

const (
	// drawnWinLength is the shortest win length for which the game is known to be a draw on every board. A few marks
	// do not change that, so openings for such rules need no search.
	drawnWinLength = 8
	// maxSearchSize limits the board on which an opening is searched. A quick search does not reach the edges of a
	// larger board, and is slower there.
	maxSearchSize = 20
)

// checksFor returns the searches that a generated opening must pass.
func checksFor(rules engine.Rules) []bot.BalanceCheck {
	correction := correctionFor(rules)
	checks := []bot.BalanceCheck{
		{Nodes: 100, Tolerance: 0.15, Correction: correction},
		{Nodes: 500, Tolerance: 0.11, Correction: correction},
		{Nodes: 2000, Tolerance: 0.08, Correction: correction},
	}
	if rules.WinLength > 5 { // Longer lines are much slower to search, and a few marks rarely decide the game.
		return checks[:1]
	}
	return checks
}

// correctionFor returns the share of the points by which such quick searches underrate X, compared with long ones. It
// has been measured only for gomoku, where TestGeneratedOpeningsAreFairInSelfPlay checks it. Without it, X scores up to
// 60% in that test.
func correctionFor(rules engine.Rules) float64 {
	isGomoku := rules.WinLength == 5 && rules.Size >= 15
	switch {
	case !isGomoku:
		return 0
	case rules.Variant == engine.Renju:
		return 0.06
	default:
		return 0.025
	}
}

// A filter decides which candidates to keep. It always rejects those that are illegal or that end the game.
type filter struct {
	rules engine.Rules
	// needsEven also rejects the candidates that favor one side.
	needsEven bool
}

// acceptsEach reports for each opening whether the filter accepts it. It uses all cores.
func (f filter) acceptsEach(ctx context.Context, openings [][]engine.Cell) ([]bool, error) {
	accepted := make([]bool, len(openings))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, opening := range openings {
		group.Go(func() (err error) {
			accepted[i], err = f.accepts(ctx, opening)
			return err
		})
	}
	return accepted, group.Wait()
}

// count returns the number of openings that the filter accepts.
func (f filter) count(ctx context.Context, openings [][]engine.Cell) (count int, _ error) {
	accepted, err := f.acceptsEach(ctx, openings)
	for _, ok := range accepted {
		if ok {
			count++
		}
	}
	return count, err
}

func (f filter) accepts(ctx context.Context, opening []engine.Cell) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	needsSearch := f.needsEven && f.rules.WinLength < drawnWinLength
	rules := engine.Rules{Size: f.rules.Size, WinLength: f.rules.WinLength, Variant: f.rules.Variant}
	if needsSearch {
		rules.Size = min(rules.Size, maxSearchSize)
	}
	game, err := engine.New(rules)
	if err != nil {
		return false, err
	}
	shift := (f.rules.Size - rules.Size) / 2
	for _, c := range opening {
		isLegal := game.Play(game.Turn(), engine.Cell{Row: c.Row - shift, Col: c.Col - shift}) == nil
		if !isLegal || game.Status() != engine.InProgress {
			return false, nil
		}
	}
	if !needsSearch {
		return true, nil
	}
	return bot.IsBalanced(ctx, game, checksFor(rules))
}
