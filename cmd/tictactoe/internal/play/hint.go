package play

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

var errNoHint = errors.New("hints are available only on your turn against the computer, outside tournaments")

// CanHint reports whether the user is allowed a hint in this position.
func (p Position) CanHint() bool {
	return p.MyTurn() && p.Player(p.Turn.Opponent()).Computer != 0 && p.TournamentID == ""
}

// Hint returns the move that the computer would make for the user.
func (p Position) Hint(ctx context.Context) (engine.Cell, error) {
	if !p.CanHint() {
		return engine.Cell{}, errNoHint
	}
	board, err := p.Position()
	if err != nil {
		return engine.Cell{}, err
	}
	return bot.Player{Level: bot.Expert}.Move(ctx, board)
}
