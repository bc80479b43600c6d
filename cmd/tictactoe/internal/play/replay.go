package play

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/record"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A Replay is the positions of a game, from the empty board on.
type Replay struct {
	Steps []Position
	// Slips holds the moves that gave something away, by their number from 1.
	Slips map[int]Slip
	// Note tells of anything odd about the game's record.
	Note string
}

// A Slip is a move after which perfect play does less well.
type Slip struct {
	Better engine.Cell
	// CouldWin says that Better wins, rather than draws, and Loses that the move
	// played loses, rather than draws.
	CouldWin, Loses bool
}

// NewReplay returns the replay of a game. On 3×3 it finds the slips of a finished
// one; in a game that goes on, that would be advice.
func NewReplay(ctx context.Context, g record.Game) (*Replay, error) {
	m, err := g.Replay(time.Time{})
	if err != nil {
		return nil, err
	}
	r := &Replay{Steps: make([]Position, len(g.Moves)+1), Slips: map[int]Slip{}, Note: g.Note}
	list := &moveList{}
	s := m.Snapshot
	for n := len(g.Moves); n >= 0; n-- {
		r.Steps[n] = list.position(s, n)
		if s.Version == 1 {
			continue
		}
		played := s.LastMove.Cell
		s = s.At(s.Version - 1)
		if g.Rules.Size == 3 && g.Result.Outcome != match.Undecided {
			if slip, ok := findSlip(ctx, s.Board(), played); ok {
				r.Slips[n] = slip
			}
		}
	}
	r.Steps[len(g.Moves)].end(g)
	return r, nil
}

// end gives the position after a game's last move any ending that was not a move.
func (p *Position) end(g record.Game) {
	if g.Illegal != nil {
		p.IllegalMove = engine.Move{Mark: p.Turn, Cell: *g.Illegal}
	}
	if g.Result.Reason == match.Timeout && p.ClockRuns() {
		late := map[engine.Mark]*time.Duration{engine.X: &p.XTimeLeft, engine.O: &p.OTimeLeft}[p.Turn]
		*late -= min(*late, cmp.Or(g.Rules.MoveTimeout, *late))
	}
	p.setResult(g.Result)
}

// Last returns the latest position.
func (r *Replay) Last() Position { return r.Steps[len(r.Steps)-1] }

// Decisive returns the number of the move that threw the game away, or zero.
func (r *Replay) Decisive() (number int) {
	for n, slip := range r.Slips {
		if slip.Loses && r.Steps[n].LastMove.Mark.Opponent() == r.Last().Winner {
			number = max(number, n)
		}
	}
	return number
}

func findSlip(ctx context.Context, board *engine.Game, played engine.Cell) (Slip, bool) {
	mover := board.Turn()
	outcome := func(c engine.Cell) engine.Status {
		after := board.Clone()
		if after.Play(mover, c) != nil {
			return engine.InProgress
		}
		status, _ := bot.Solve(ctx, after)
		return status
	}
	best, err := bot.Solve(ctx, board)
	got := outcome(played)
	if err != nil || got == best {
		return Slip{}, false
	}
	for i := range 9 {
		c := engine.Cell{Row: i / 3, Col: i % 3}
		if outcome(c) == best {
			return Slip{Better: c, CouldWin: best != engine.Draw, Loses: got != engine.Draw}, true
		}
	}
	return Slip{}, false
}
