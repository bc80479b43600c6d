package screen

import (
	"fmt"
	"strconv"

	"github.com/tictactoe/tictactoe/engine"
)

// moveList returns the lines that go beside the board, or none if they would not fit.
// They are the moves around the position's last, which is pointed at.
func (c *canvas) moveList(s scene, width, height int) []string {
	size := s.Rules.Size
	cells := c.notation.On(size)
	// The widths are those of a full board, so that the list never vanishes in the middle of a game.
	numberWidth := len(strconv.Itoa(size * size))
	if len(" > ")+numberWidth+len(" X ")+len(engine.Cell{Row: size - 1, Col: size - 1}.String()) > width {
		return nil
	}
	lines := []string{""} // The columns' labels have the first line to themselves.
	room := height - len(lines)
	first := max(0, min(s.MoveCount-(room+1)/2, len(s.list)-room))
	for i := first; i < min(first+room, len(s.list)); i++ {
		pointer := " "
		if i == s.MoveCount-1 {
			pointer = c.pointer
		}
		move := s.list[i]
		number := c.dim.Render(fmt.Sprintf("%*d", numberWidth, i+1))
		lines = append(lines, fmt.Sprintf(" %s %s %s %s", pointer, number, c.marks[move.Mark].Render(move.Mark.String()), cells.Name(move.Cell)))
	}
	return lines
}
