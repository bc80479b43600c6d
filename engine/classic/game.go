// Package classic provides tic-tac-toe through two textbook interfaces. [Game] is 3×3 and
// reports results as strings. [Board] is N×N and reports results as numbers. Both use package
// engine to apply the rules.
package classic

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// A Game is a 3×3 game in which either player may move first. The zero value is an empty
// board. Copy a Game with [Game.Clone], not by assignment.
type Game struct {
	_    noCopy
	game engine.Game
}

var markOfPlayer = map[string]engine.Mark{"X": engine.X, "O": engine.O}

// Move places the mark of player, "X" or "O", at row and col, both numbered from 0. If the move is
// invalid, the game is unchanged and the error wraps one of the errors of package engine.
func (g *Game) Move(row, col int, player string) error {
	mark, ok := markOfPlayer[player]
	if !ok {
		return fmt.Errorf(`%w: the player must be "X" or "O", not %q`, engine.ErrNoSuchMark, player)
	}
	if g.game.MoveCount() == 0 { // The first move determines which side starts.
		game, err := engine.New(engine.Rules{First: mark})
		if err != nil {
			return err
		}
		g.game = *game
	}
	return g.game.Play(mark, engine.Cell{Row: row, Col: col})
}

// GetStatus returns "X" or "O" if that player has won, and otherwise "DRAW" or "IN_PROGRESS".
func (g *Game) GetStatus() string {
	switch status := g.game.Status(); status {
	case engine.InProgress:
		return "IN_PROGRESS"
	case engine.Draw:
		return "DRAW"
	default:
		return status.Winner().String()
	}
}

// Cell returns the player whose mark is at row and col: "X" or "O", or "" if the
// cell is empty or off the board.
func (g *Game) Cell(row, col int) string {
	if mark := g.game.At(engine.Cell{Row: row, Col: col}); mark != engine.None {
		return mark.String()
	}
	return ""
}

// Clone returns an independent copy of g.
func (g *Game) Clone() *Game { return &Game{game: *g.game.Clone()} }

// String returns the board as three lines, with "." for an empty cell.
func (g *Game) String() string { return formatBoard(&g.game) }
