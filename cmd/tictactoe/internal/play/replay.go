package play

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// A Replay is the positions of a game, from the empty board on.
type Replay struct {
	Steps []Position
	// Slips holds the moves that gave something away, by their number from 1.
	Slips map[int]Slip
	// Analyses has the computer's view of each step, once Analyze has been called.
	Analyses []bot.Analysis
	// Note tells of anything odd about the game's record.
	Note string

	record record.Game
}

// NewReplay returns the replay of a game. On 3×3 it finds the slips of a finished
// one; in a game that goes on, that would be advice.
func NewReplay(ctx context.Context, g record.Game) (*Replay, error) {
	m, err := g.Replay(time.Time{})
	if err != nil {
		return nil, err
	}
	r := &Replay{Steps: make([]Position, len(g.Moves)+1), Note: g.Note, record: g}
	list := &moveList{}
	s := m.Snapshot
	for n := len(g.Moves); n >= 0; n-- {
		r.Steps[n] = list.position(s, n)
		if s.Version > 1 {
			s = s.At(s.Version - 1)
		}
	}
	r.Steps[len(g.Moves)].end(g)
	if g.Rules.Size == 3 && g.Result.Outcome != match.Undecided {
		analyses, err := r.analyzeEach(ctx, 0, func(int, int) {})
		r.Slips = r.slipsBy(analyses)
		return r, err
	}
	return r, nil
}

// end gives the position after a game's last move any ending that was not a move.
func (p *Position) end(g record.Game) {
	if g.Illegal != nil {
		p.IllegalMove = engine.Move{Mark: p.Turn, Cell: *g.Illegal}
	}
	if g.Result.Reason == match.Timeout && p.ClockRunning {
		late := &p.XTimeLeft
		if p.Turn == engine.O {
			late = &p.OTimeLeft
		}
		*late -= min(*late, cmp.Or(g.Rules.MoveTimeout, *late))
	}
	p.setResult(g.Result)
}

// Last returns the latest position.
func (r *Replay) Last() Position { return r.Steps[len(r.Steps)-1] }
