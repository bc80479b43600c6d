package play

import (
	"context"
	"errors"
	"runtime"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

var errNoHint = errors.New("hints are available only on your turn against the computer, outside tournaments")

// CanHint reports whether the user is allowed a hint in this position.
func (p Position) CanHint() bool {
	return p.MyTurn() && p.Player(p.Turn.Opponent()).Computer != 0 && p.TournamentID == ""
}

// A Hint is what the computer would do for the user: choose Side, or play Cells. Only a step of Swap2 has a side, or
// more than one cell.
type Hint engine.Swap2Action

// Stones returns the hint's cells with the marks that they would get in p.
func (h Hint) Stones(p Position) (stones []engine.Move) {
	for i, cell := range h.Cells {
		stones = append(stones, engine.Move{Mark: match.SideOfMove(p.MoveCount + i), Cell: cell})
	}
	return stones
}

// Hint returns the move or step that the computer would play for the user.
func (p Position) Hint(ctx context.Context) (Hint, error) {
	if !p.CanHint() {
		return Hint{}, errNoHint
	}
	board, err := p.Position()
	if err != nil {
		return Hint{}, err
	}
	computer := bot.Player{Level: bot.Expert, Threads: runtime.GOMAXPROCS(0)}
	if p.InOpening() {
		action, err := computer.Swap2(ctx, board)
		return Hint(action), err
	}
	cell, err := computer.Move(ctx, board)
	return Hint{Cells: []engine.Cell{cell}}, err
}
