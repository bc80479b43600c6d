package play

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A Record is the positions of a game, from the empty board on.
type Record struct {
	Steps []Position
	// Slips holds the moves that gave something away, by their number from 1.
	Slips map[int]Slip
}

// A Slip is a move after which perfect play does less well.
type Slip struct {
	Better engine.Cell
	// CouldWin says that Better wins, rather than draws, and Loses that the move
	// played loses, rather than draws.
	CouldWin, Loses bool
}

// Replay returns the record of a networked game. On 3×3 it finds the slips of a
// finished one; in a game that goes on, that would be advice.
func Replay(ctx context.Context, game client.Game, moves []engine.Move) (*Record, error) {
	seats := match.Seats{X: new(match.Player(game.X)), O: new(match.Player(game.O))}
	m, err := match.Replay("", match.Create(match.Setup{Rules: match.Rules(game.Rules), Seats: seats}, time.Time{}))
	if err != nil {
		return nil, err
	}
	var st steps
	slips := map[int]Slip{}
	for i, move := range moves {
		st.add(m.Snapshot, Position{})
		if game.Rules.Size == 3 && game.Over() {
			if slip, ok := findSlip(ctx, m.Board(), move.Cell); ok {
				slips[i+1] = slip
			}
		}
		if m, err = m.Apply(match.Event{Kind: match.Moved, Mark: move.Mark, Cell: move.Cell}); err != nil {
			return nil, err
		}
	}
	// The last step is the game itself, which has any ending that was not a move.
	return &Record{Steps: append(st.positions, Seen(game, engine.None)), Slips: slips}, nil
}

// Last returns the latest position.
func (r *Record) Last() Position { return r.Steps[len(r.Steps)-1] }

// Decisive returns the number of the move that threw the game away, or zero.
func (r *Record) Decisive() (number int) {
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
