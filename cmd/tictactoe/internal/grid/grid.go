// Package grid draws a board, or part of a board, as text.
package grid

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Style is a way to draw a board. Styles differ in how much space they need.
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
	// Cells provides the board's size and its row and column labels.
	Cells notation.Notation
	Style Style
	ASCII bool
	// Corner is the top left visible cell. Rows and Cols are the numbers of visible rows and columns.
	Corner     engine.Cell
	Rows, Cols int
}

// Fit returns a grid of the whole board in the first style that fits the given width and height. If no style
// fits, it returns as much of the board as fits in the last style.
func Fit(cells notation.Notation, width, height int, ascii bool, styles ...Style) (g Grid) {
	size := cells.Size
	for _, style := range styles {
		g = Grid{Cells: cells, Style: style, ASCII: ascii, Rows: size, Cols: size}
		if g.Width() <= width && g.Height() <= height {
			return g
		}
	}
	stepX, stepY := g.step()
	g.Cols = max(1, min(size, size-(g.Width()-width+stepX-1)/stepX))
	g.Rows = max(1, min(size, size-(g.Height()-height+stepY-1)/stepY))
	return g
}

// cellSize returns the inner size of a cell. A cell is wider than any column label.
func (g Grid) cellSize() (width, height int) {
	if g.Style == Roomy {
		return 7, 3
	}
	return max(3, len(g.Cells.ColumnLabel(g.Cells.Size-1))+1), 1
}

// gridlineThickness is the thickness of the lines between cells. frameThickness is that of the line around the board.
var gridlineThickness = map[Style]int{Roomy: 1, Ruled: 1, Framed: 0, Bare: 0}
var frameThickness = map[Style]int{Roomy: 1, Ruled: 1, Framed: 1, Bare: 0}

func (g Grid) gridline() int { return gridlineThickness[g.Style] }
func (g Grid) frame() int    { return frameThickness[g.Style] }

func (g Grid) step() (x, y int) {
	width, height := g.cellSize()
	return width + g.gridline(), height + g.gridline()
}

func (g Grid) labelWidth() int {
	return max(len(g.Cells.RowLabel(0)), len(g.Cells.RowLabel(g.Cells.Size-1))) + 1
}

// Width returns the width of the grid in terminal columns.
func (g Grid) Width() int {
	x, _ := g.step()
	return g.labelWidth() + g.Cols*x - g.gridline() + 2*g.frame()
}

// Height returns the height of the grid in lines.
func (g Grid) Height() int {
	_, y := g.step()
	return 1 + g.Rows*y - g.gridline() + 2*g.frame()
}

// Reveal returns the grid scrolled so that c is visible, with its Corner as close as possible to corner.
func (g Grid) Reveal(corner, c engine.Cell) Grid {
	slide := func(from, to, extent int) int { return max(0, min(max(from, to-extent+1), to, g.Cells.Size-extent)) }
	g.Corner = engine.Cell{Row: slide(corner.Row, c.Row, g.Rows), Col: slide(corner.Col, c.Col, g.Cols)}
	return g
}

// CellAt returns the cell that is drawn at column x and line y of the grid's text. It returns false if no cell is
// there, which includes the lines between cells.
func (g Grid) CellAt(x, y int) (engine.Cell, bool) {
	width, height := g.cellSize()
	stepX, stepY := g.step()
	x -= g.labelWidth() + g.frame()
	y -= 1 + g.frame()
	inside := x >= 0 && y >= 0 && x/stepX < g.Cols && y/stepY < g.Rows && x%stepX < width && y%stepY < height
	return engine.Cell{Row: g.Corner.Row + y/stepY, Col: g.Corner.Col + x/stepX}, inside
}

// A Face is the appearance of a cell.
type Face struct {
	Mark engine.Mark
	// Forbidden is true if the cell is empty but the side to move is not allowed to play there.
	Forbidden bool
	// Brackets holds two ASCII characters to put around the mark, or "" for none.
	Brackets string
	// Cursor adds square brackets. In every style except Roomy, they replace Brackets. The exception is
	// an Unconfirmed stone, which keeps its brackets, so that only Paint shows the cursor there.
	Cursor bool
	// Paint, if not nil, colors the cell.
	Paint func(...string) string
}

// Draw returns the lines of the board. If dim is not nil, it colors the frame and the lines between cells.
func (g Grid) Draw(face func(engine.Cell) Face, dim func(...string) string) []string {
	width, height := g.cellSize()
	indent := strings.Repeat(" ", g.labelWidth())
	paint := func(color func(...string) string, text string) string {
		if color == nil || text == "" {
			return text
		}
		return color(text)
	}
	border := func(text string) string {
		if g.ASCII {
			text = toASCII.Replace(text)
		}
		return paint(dim, text)
	}
	horizontal := func(left, joint, right string) string {
		segment := strings.Repeat("─", width)
		return indent + border(left+segment+strings.Repeat(strings.Repeat(joint, g.gridline())+segment, g.Cols-1)+right)
	}
	edge, between := border(strings.Repeat("│", g.frame())), border(strings.Repeat("│", g.gridline()))

	texts := make([]string, g.Cols)
	for i := range texts {
		texts[i] = center(g.Cells.ColumnLabel(g.Corner.Col+i), width)
	}
	heading := indent + strings.Repeat(" ", g.frame()) + strings.Join(texts, strings.Repeat(" ", g.gridline()))
	lines := []string{strings.TrimRight(heading, " ")}
	for i := range g.Rows {
		if i == 0 && g.frame() > 0 {
			lines = append(lines, horizontal("┌", "┬", "┐"))
		} else if g.gridline() > 0 {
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
				texts[j] = paint(f.Paint, center(text, width))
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

var toASCII = strings.NewReplacer(
	"─", "-", "│", "|",
	"┌", "+", "┬", "+", "┐", "+", "├", "+", "┼", "+", "┤", "+", "└", "+", "┴", "+", "┘", "+",
)

func (g Grid) text(f Face) string {
	text := f.Mark.String()
	if f.Forbidden {
		text = "#"
	} else if f.Mark == engine.None && g.gridline() > 0 {
		text = " "
	}
	cursor := f.Cursor && (f.Brackets != Unconfirmed || g.Style == Roomy)
	if f.Brackets != "" && (!cursor || g.Style == Roomy) {
		text = f.Brackets[:1] + text + f.Brackets[1:]
	}
	if cursor {
		text = "[" + text + "]"
	}
	return text
}

// center pads ASCII text to the given width. If the padding is uneven, the extra space goes on the right, so that the
// last digit of a label is above the marks in its column.
func center(text string, width int) string {
	left := (width - len(text)) / 2
	return strings.Repeat(" ", left) + text + strings.Repeat(" ", width-len(text)-left)
}
