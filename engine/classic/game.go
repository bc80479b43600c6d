// Package classic offers tic-tac-toe through two textbook interfaces: [Game],
// which is 3×3 and reports in strings, and [Board], which is N×N and reports in
// numbers. Both leave the rules to package engine.
package classic

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// A Game is a 3×3 game that either player may open. The zero value is an empty
// board. Copy one with Clone, not by assignment.
type Game struct {
	_    noCopy
	game engine.Game
}

var markOfPlayer = map[string]engine.Mark{"X": engine.X, "O": engine.O}

// Move places the mark of player, "X" or "O", at row and col, counted from 0.
// An invalid move changes nothing, and its error wraps one of package engine's.
func (g *Game) Move(row, col int, player string) error {
	mark, ok := markOfPlayer[player]
	if !ok {
		return fmt.Errorf(`%w: the player must be "X" or "O", not %q`, engine.ErrNoSuchMark, player)
	}
	if g.game.MoveCount() == 0 { // Whoever moves first becomes the side that opens.
		game, err := engine.New(engine.Rules{First: mark})
		if err != nil {
			return err
		}
		g.game = *game
	}
	return g.game.Play(mark, engine.Cell{Row: row, Col: col})
}

// GetStatus returns the winner, "X" or "O", or else "DRAW" or "IN_PROGRESS".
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

// Clone returns a copy that can be played on without changing g.
func (g *Game) Clone() *Game { return &Game{game: *g.game.Clone()} }

// String returns the board as three lines, with "." for an empty cell.
func (g *Game) String() string { return draw(&g.game) }
