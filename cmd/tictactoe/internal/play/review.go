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

// leastSlip is how much of the points a move must give away to be remarked on. The page has the same.
const leastSlip = 0.2

// A Slip is a move that gave something away.
type Slip struct {
	// Better is the computer's choice. It is the move itself where the computer saw the loss too late as well.
	Better engine.Cell
	// Before and After are how perfect play ends with Better and with the move, where that is proved.
	Before, After engine.Status
	// Had and Has are the share of the points that its side could expect before and after it.
	Had, Has float64
}

// Analyze has the computer think about each position, which gives the replay its analyses and slips.
func (r *Replay) Analyze(ctx context.Context, thinkTime time.Duration, progress func(done, all int)) error {
	analyses, err := r.analyzeEach(ctx, thinkTime, progress)
	if err == nil {
		r.Analyses, r.Slips = analyses, r.slipsBy(analyses)
	}
	return err
}

func (r *Replay) analyzeEach(ctx context.Context, thinkTime time.Duration, progress func(done, all int)) ([]bot.Analysis, error) {
	board, err := engine.New(r.record.Rules.Board())
	if err != nil {
		return nil, err
	}
	analyses := make([]bot.Analysis, len(r.Steps))
	for n, p := range r.Steps {
		if n > 0 {
			_ = board.Play(p.LastMove.Mark, p.LastMove.Cell) // It has been accepted once.
		}
		if analyses[n], err = bot.Analyze(ctx, board, thinkTime); err != nil {
			return nil, err
		}
		progress(n+1, len(analyses))
	}
	return analyses, nil
}

// slipsBy finds each move after which a loss is first proved, and each that gave much away and was
// not the computer's choice too. It passes over the opening, which neither player made.
func (r *Replay) slipsBy(analyses []bot.Analysis) map[int]Slip {
	slips := map[int]Slip{}
	for n := r.record.Opening + 1; n < len(analyses); n++ {
		move, before, after := r.Steps[n].LastMove, analyses[n-1], analyses[n]
		had, has := before.XShare, after.XShare
		if move.Mark == engine.O {
			had, has = 1-had, 1-has
		}
		newlyLost := after.Proved.Winner() == move.Mark.Opponent() && before.Proved != after.Proved
		if newlyLost || had-has >= leastSlip && before.Line[0] != move {
			slips[n] = Slip{Better: before.Line[0].Cell, Before: before.Proved, After: after.Proved, Had: had, Has: has}
		}
	}
	return slips
}

// Decisive returns the number of the move that lost the game, or zero. Of the slips that left
// the loser behind it is the last that gave much away, or else the last of all.
func (r *Replay) Decisive() int {
	var last, lastGrave int
	for n, slip := range r.Slips {
		if slip.Has < 0.5 && r.Steps[n].LastMove.Mark.Opponent() == r.Last().Winner {
			last = max(last, n)
			if slip.Had-slip.Has >= leastSlip {
				lastGrave = max(lastGrave, n)
			}
		}
	}
	return cmp.Or(lastGrave, last)
}

// TurningPoint returns the step at which to begin a review: the move that lost, or else the first
// from which the win is proved, or else the empty board.
func (r *Replay) TurningPoint() int {
	proved := slices.IndexFunc(r.Analyses, func(a bot.Analysis) bool { return a.Proved.Winner() != engine.None })
	return cmp.Or(r.Decisive(), max(0, proved))
}

// ForcedWin returns the moves by which a side is proved to win after a step, as far as they are known.
func (r *Replay) ForcedWin(step int) []engine.Move {
	if r.Analyses == nil || r.Analyses[step].Proved.Winner() == engine.None {
		return nil
	}
	return r.Analyses[step].Line
}

// Variation returns the replay of the game as it would be with the forced win after a step.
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
