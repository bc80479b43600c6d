package play

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// mistakeThreshold is the drop in a side's share at which a move counts as a mistake. A side's share is its expected
// share of the points, from 0 for a certain loss to 1 for a certain win. The web page uses the same threshold.
const mistakeThreshold = 0.2

// A Mistake is a move that analysis marks as bad.
type Mistake struct {
	// Better is the move that the computer preferred. It equals the move played if the computer would have made the
	// same move, and found the loss only when it analyzed the next position.
	Better engine.Cell
	// Before and After are the results of perfect play after Better and after the move played. Each is InProgress if
	// the result is not proved.
	Before, After engine.Status
	// ShareBefore and ShareAfter are the mover's expected share of the points before and after the move.
	ShareBefore, ShareAfter float64
}

// Analyze runs the computer's analysis on every position, and sets r.Analyses and r.Mistakes.
func (r *Replay) Analyze(ctx context.Context, analyzer bot.Analyzer, progress func(done, all int)) error {
	analyses, err := r.analyzeEach(ctx, analyzer, progress)
	if err == nil {
		r.Analyses, r.Mistakes = analyses, r.findMistakes(analyses)
	}
	return err
}

func (r *Replay) analyzeEach(
	ctx context.Context, analyzer bot.Analyzer, progress func(done, all int),
) ([]bot.Analysis, error) {
	board, err := engine.New(r.record.Rules.Board())
	if err != nil {
		return nil, err
	}
	analyses := make([]bot.Analysis, len(r.Steps))
	for n, p := range r.Steps {
		if n > 0 {
			_ = board.Play(p.LastMove.Mark, p.LastMove.Cell) // NewReplay has already validated the move.
		}
		if analyses[n], err = analyzer.Analyze(ctx, board); err != nil {
			return nil, err
		}
		progress(n+1, len(analyses))
	}
	return analyses, nil
}

// findMistakes returns the mistakes by move number. A move is a mistake in either of these cases:
//   - The mover's loss is proved after the move, and was not proved before it.
//   - The move lowers the mover's share by at least mistakeThreshold, and is not the computer's choice.
//
// The stones of an opening are skipped, because they were not placed to help their own side.
func (r *Replay) findMistakes(analyses []bot.Analysis) map[int]Mistake {
	mistakes := map[int]Mistake{}
	for n := r.record.OpeningMoveCount + r.record.Swap2.Stones + 1; n < len(analyses); n++ {
		move, before, after := r.Steps[n].LastMove, analyses[n-1], analyses[n]
		shareBefore, shareAfter := before.XShare, after.XShare
		if move.Mark == engine.O {
			shareBefore, shareAfter = 1-shareBefore, 1-shareAfter
		}
		newlyLost := after.Proved.Winner() == move.Mark.Opponent() && before.Proved != after.Proved
		if newlyLost || shareBefore-shareAfter >= mistakeThreshold && before.Line[0] != move {
			mistakes[n] = Mistake{
				Better: before.Line[0].Cell, Before: before.Proved, After: after.Proved,
				ShareBefore: shareBefore, ShareAfter: shareAfter,
			}
		}
	}
	return mistakes
}

// LosingMove returns the number of the move that lost the game, or zero if there is none. The candidates are the
// loser's mistakes that left the loser with less than half of the expected points. LosingMove picks the last candidate
// that cost at least mistakeThreshold or, if none did, the last candidate.
func (r *Replay) LosingMove() int {
	var last, lastMajor int
	for n, mistake := range r.Mistakes {
		if mistake.ShareAfter < 0.5 && r.Steps[n].LastMove.Mark.Opponent() == r.Last().Winner {
			last = max(last, n)
			if mistake.ShareBefore-mistake.ShareAfter >= mistakeThreshold {
				lastMajor = max(lastMajor, n)
			}
		}
	}
	return cmp.Or(lastMajor, last)
}

// TurningPoint returns the step at which a review should begin. In order of preference, that is the move that lost
// the game, the first step at which a win is proved, or the empty board.
func (r *Replay) TurningPoint() int {
	proved := slices.IndexFunc(r.Analyses, func(a bot.Analysis) bool { return a.Proved.Winner() != engine.None })
	return cmp.Or(r.LosingMove(), max(0, proved))
}

// ForcedWin returns the moves of the proved win after a step, or nil if no win is proved.
// The list can be incomplete.
func (r *Replay) ForcedWin(step int) []engine.Move {
	if r.Analyses == nil || r.Analyses[step].Proved.Winner() == engine.None {
		return nil
	}
	return r.Analyses[step].Line
}

// Variation returns a replay that follows the game up to a step, and then follows the forced win.
func (r *Replay) Variation(ctx context.Context, step int) (*Replay, error) {
	g := r.record.AsOpening(step)
	g.X, g.O, g.Rules.Clock = r.record.X, r.record.O, match.Clock{}
	for _, move := range r.ForcedWin(step) {
		g.Moves = append(g.Moves, record.Move{Cell: move.Cell})
	}
	m, err := g.Replay(time.Time{})
	if err != nil {
		return nil, err
	}
	g.Result = m.Result
	if !m.Over() {
		g.Note = "The win is proved, but the remaining moves were not found in time."
	}
	return NewReplay(ctx, g)
}
