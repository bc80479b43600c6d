// Package grid draws a board, or a part of one, in characters.
package grid

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Style is how much room a board takes.
type Style int

// The styles are listed from the largest to the smallest.
const (
	Roomy  Style = iota // Roomy has lines between large cells.
	Ruled               // Ruled has lines between small cells.
	Framed              // Framed has dots for empty cells, and a line around the board.
	Bare                // Bare has dots for empty cells, and no lines.
)

// A Grid is the layout of a board.
type Grid struct {
	// Cells has the board's size, and its labels.
	Cells notation.Notation
	Style Style
	ASCII bool
	// Corner is the top left cell of the part shown, and Rows and Cols are its extent.
	Corner     engine.Cell
	Rows, Cols int
}

// Fit returns the whole board in the first of the styles that fits a space. If
// none does, it returns as much as fits in the last, and false.
func Fit(cells notation.Notation, width, height int, ascii bool, styles ...Style) (g Grid, whole bool) {
	size := cells.Size
	for _, style := range styles {
		g = Grid{Cells: cells, Style: style, ASCII: ascii, Rows: size, Cols: size}
		if g.Width() <= width && g.Height() <= height {
			return g, true
		}
	}
	stepX, stepY := g.step()
	g.Cols = max(1, min(size, size-(g.Width()-width+stepX-1)/stepX))
	g.Rows = max(1, min(size, size-(g.Height()-height+stepY-1)/stepY))
	return g, false
}

// cellSize returns the inside of a cell, which is wider than any column's label.
func (g Grid) cellSize() (width, height int) {
	if g.Style == Roomy {
		return 7, 3
	}
	return max(3, len(g.Cells.ColumnLabel(g.Cells.Size-1))+1), 1
}

// ruleThickness is that of the lines between cells, and frameThickness that of the line around the board.
var ruleThickness = map[Style]int{Roomy: 1, Ruled: 1, Framed: 0, Bare: 0}
var frameThickness = map[Style]int{Roomy: 1, Ruled: 1, Framed: 1, Bare: 0}

func (g Grid) rule() int  { return ruleThickness[g.Style] }
func (g Grid) frame() int { return frameThickness[g.Style] }

func (g Grid) step() (x, y int) {
	width, height := g.cellSize()
	return width + g.rule(), height + g.rule()
}

func (g Grid) labelWidth() int {
	return max(len(g.Cells.RowLabel(0)), len(g.Cells.RowLabel(g.Cells.Size-1))) + 1
}

// Width returns the columns of text that the grid takes.
func (g Grid) Width() int {
	x, _ := g.step()
	return g.labelWidth() + g.Cols*x - g.rule() + 2*g.frame()
}

// Height returns the lines of text that the grid takes.
func (g Grid) Height() int {
	_, y := g.step()
	return 1 + g.Rows*y - g.rule() + 2*g.frame()
}

// Reveal returns the grid scrolled to show c, with its Corner as near to corner as it can be.
func (g Grid) Reveal(corner, c engine.Cell) Grid {
	slide := func(from, to, extent int) int { return max(0, min(max(from, to-extent+1), to, g.Cells.Size-extent)) }
	g.Corner = engine.Cell{Row: slide(corner.Row, c.Row, g.Rows), Col: slide(corner.Col, c.Col, g.Cols)}
	return g
}

// CellAt returns the cell drawn at a column and line of text. The lines between
// cells belong to none.
func (g Grid) CellAt(x, y int) (engine.Cell, bool) {
	width, height := g.cellSize()
	stepX, stepY := g.step()
	x -= g.labelWidth() + g.frame()
	y -= 1 + g.frame()
	inside := x >= 0 && y >= 0 && x/stepX < g.Cols && y/stepY < g.Rows && x%stepX < width && y%stepY < height
	return engine.Cell{Row: g.Corner.Row + y/stepY, Col: g.Corner.Col + x/stepX}, inside
}

// A Face is how a cell looks.
type Face struct {
	Mark engine.Mark
	// Forbidden says that the side to move may not take the cell, though it is empty.
	Forbidden bool
	// Brackets is two ASCII characters to put around the mark, or none.
	Brackets string
	// Cursor adds square brackets, which replace the others where space is short.
	Cursor bool
	// Paint, if set, colours the cell.
	Paint func(...string) string
}

// Draw returns the lines of the board. Dim, if set, colours all but its cells.
func (g Grid) Draw(face func(engine.Cell) Face, dim func(...string) string) []string {
	width, height := g.cellSize()
	indent := strings.Repeat(" ", g.labelWidth())
	paint := func(colour func(...string) string, text string) string {
		if colour == nil || text == "" {
			return text
		}
		return colour(text)
	}
	border := func(text string) string {
		if g.ASCII {
			text = toASCII.Replace(text)
		}
		return paint(dim, text)
	}
	horizontal := func(left, joint, right string) string {
		segment := strings.Repeat("─", width)
		return indent + border(left+segment+strings.Repeat(strings.Repeat(joint, g.rule())+segment, g.Cols-1)+right)
	}
	edge, between := border(strings.Repeat("│", g.frame())), border(strings.Repeat("│", g.rule()))

	texts := make([]string, g.Cols)
	for i := range texts {
		texts[i] = centre(g.Cells.ColumnLabel(g.Corner.Col+i), width)
	}
	heading := indent + strings.Repeat(" ", g.frame()) + strings.Join(texts, strings.Repeat(" ", g.rule()))
	lines := []string{strings.TrimRight(heading, " ")}
	for i := range g.Rows {
		if i == 0 && g.frame() > 0 {
			lines = append(lines, horizontal("┌", "┬", "┐"))
		} else if g.rule() > 0 {
			lines = append(lines, horizontal("├", "┼", "┤"))
		}
		row := g.Corner.Row + i
		for y := range height {
			for j := range texts {
				f := face(engine.Cell{Row: row, Col: g.Corner.Col + j})
				text := ""
				if y == height/2 {
					text = g.text(f)
				}
				texts[j] = paint(f.Paint, centre(text, width))
			}
			label := indent
			if y == height/2 {
				label = fmt.Sprintf("%*s ", g.labelWidth()-1, g.Cells.RowLabel(row))
			}
			lines = append(lines, label+edge+strings.Join(texts, between)+edge)
		}
	}
	if g.frame() > 0 {
		lines = append(lines, horizontal("└", "┴", "┘"))
	}
	return lines
}

var toASCII = strings.NewReplacer("─", "-", "│", "|", "┌", "+", "┬", "+", "┐", "+", "├", "+", "┼", "+", "┤", "+", "└", "+", "┴", "+", "┘", "+")

func (g Grid) text(f Face) string {
	text := f.Mark.String()
	if f.Forbidden {
		text = "#"
	} else if f.Mark == engine.None && g.rule() > 0 {
		text = " "
	}
	if f.Brackets != "" && (!f.Cursor || g.Style == Roomy) {
		text = f.Brackets[:1] + text + f.Brackets[1:]
	}
	if f.Cursor {
		text = "[" + text + "]"
	}
	return text
}

// centre pads ASCII text, leaning left where it cannot be exact, so that the
// last digit of a label stands over its column.
func centre(text string, width int) string {
	left := (width - len(text)) / 2
	return strings.Repeat(" ", left) + text + strings.Repeat(" ", width-len(text)-left)
}
