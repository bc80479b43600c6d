package table

import (
	"context"
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Record is the positions of a game, from the empty board on.
type Record struct {
	Steps []Position
	// Slips holds the moves that gave something away, by their number from 1.
	Slips map[int]Slip

	board   *engine.Game
	numbers sync.Map // from each cell played to its move's number; all Steps share it
}

// A Slip is a move after which perfect play does less well.
type Slip struct {
	Better   engine.Cell
	CouldWin bool // or else could draw
	Loses    bool // or else draws
}

func newRecord(start Position) (*Record, error) {
	board, err := engine.New(engine.Rules{Size: start.Rules.Size, WinLength: start.Rules.WinLength})
	if err != nil {
		return nil, err
	}
	start.Rules.Size, start.Rules.WinLength, start.Turn = board.Rules().Size, board.Rules().WinLength, board.Turn()
	r := &Record{board: board, Slips: map[int]Slip{}}
	r.add(start)
	return r, nil
}

// Replay returns the record of a networked game. On 3×3 it finds the slips of a
// finished one; in a game that goes on, that would be advice.
func Replay(ctx context.Context, game client.Game, moves []engine.Move) (*Record, error) {
	r, err := newRecord(Position{Game: client.Game{ID: game.ID, Rules: game.Rules, X: game.X, O: game.O}})
	if err != nil {
		return nil, err
	}
	for i, m := range moves {
		if game.Rules.Size == 3 && game.Over() {
			if slip, ok := findSlip(ctx, r.board, m.Cell); ok {
				r.Slips[i+1] = slip
			}
		}
		if err := r.play(m); err != nil {
			return nil, err
		}
	}
	r.Steps[len(moves)] = Seen(game, engine.None) // with any ending that was not a move
	return r, nil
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

func (r *Record) play(m engine.Move) error {
	if err := r.board.Play(m.Mark, m.Cell); err != nil {
		return err
	}
	p := r.Last()
	p.MoveCount, p.LastMove, p.Turn = r.board.MoveCount(), m, r.board.Turn()
	if status := r.board.Status(); status == engine.Draw {
		p.Ending = client.ByFullBoard
	} else if status != engine.InProgress {
		p.Ending, p.Winner, p.WinningLine = client.ByLine, m.Mark, r.board.WinningLine()
	}
	r.numbers.Store(m.Cell, p.MoveCount)
	r.add(p)
	return nil
}

func (r *Record) add(p Position) {
	moves := p.MoveCount
	p.Version = len(r.Steps) + 1
	p.At = func(c engine.Cell) engine.Mark {
		if n, ok := r.numbers.Load(c); ok && n.(int) <= moves {
			return [...]engine.Mark{engine.O, engine.X}[n.(int)%2]
		}
		return engine.None
	}
	r.Steps = append(r.Steps, p)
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
	if got := outcome(played); err == nil && got != best {
		for i := range 9 {
			if c := (engine.Cell{Row: i / 3, Col: i % 3}); outcome(c) == best {
				return Slip{Better: c, CouldWin: best != engine.Draw, Loses: got != engine.Draw}, true
			}
		}
	}
	return Slip{}, false
}
