package classic

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// maxFormattedSize is the largest board size that formatBoard prints in full.
const maxFormattedSize = 100

// formatBoard returns the board with one line per row and "." for an empty cell.
func formatBoard(game *engine.Game) string {
	size := game.Rules().Size
	if size > maxFormattedSize {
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
