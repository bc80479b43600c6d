package grid

import (
	"slices"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
)

// These are the brackets that tell cells apart without the help of colour.
const (
	LastMove = "()"
	Winning  = "**"
)

// Faces returns how each cell of a position looks.
func Faces(p play.Position) func(engine.Cell) Face {
	brackets := map[engine.Cell]string{}
	if p.MoveCount > 0 {
		brackets[p.LastMove.Cell] = LastMove
	}
	for _, c := range p.WinningLine {
		brackets[c] = Winning
	}
	return func(c engine.Cell) Face {
		return Face{Mark: p.At(c), Forbidden: slices.Contains(p.ForbiddenCells, c), Brackets: brackets[c]}
	}
}
