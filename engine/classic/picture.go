package classic

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// maxDrawn is the side of the largest board that is drawn.
const maxDrawn = 100

// draw returns a board as a line for each row, with "." for an empty cell.
func draw(game *engine.Game) string {
	size := game.Rules().Size
	if size > maxDrawn {
		return fmt.Sprintf("a %d×%[1]d board with %d marks", size, game.MoveCount())
	}
	rows := make([]string, size)
	for row := range size {
		for col := range size {
			rows[row] += game.At(engine.Cell{Row: row, Col: col}).String()
		}
	}
	return strings.Join(rows, "\n")
}
