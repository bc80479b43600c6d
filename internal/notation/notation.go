// Package notation names cells as people write them, in either of two ways.
package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// A Style is a way to name cells. In both, a name is some letters and a number from 1.
type Style int

// These are the styles.
const (
	// Default is that of package engine: the letter is the row, from the top.
	Default Style = iota
	// Gomoku has the letter for the column, and counts the rows from the bottom.
	Gomoku
)

func (s Style) String() string {
	if s == Gomoku {
		return "gomoku"
	}
	return "default"
}

// Hint says what a cell's name is made of.
func (s Style) Hint() string {
	if s == Gomoku {
		return "a column letter and a row number, such as b2"
	}
	return "a row letter and a column number, such as b2"
}

// On returns the notation for a board of some size.
func (s Style) On(size int) Notation { return Notation{s, size} }

// A Notation names the cells of one board.
type Notation struct {
	Style Style
	Size  int
}

// RowLabel returns what stands beside a row.
func (n Notation) RowLabel(row int) string {
	if n.Style == Gomoku {
		return strconv.Itoa(n.Size - row)
	}
	return engine.RowName(row)
}

// ColumnLabel returns what stands over a column.
func (n Notation) ColumnLabel(col int) string {
	if n.Style == Gomoku {
		return engine.RowName(col)
	}
	return strconv.Itoa(col + 1)
}

// Name returns a cell's name. A cell that has none is given as numbers.
func (n Notation) Name(c engine.Cell) string {
	if n.Style == Gomoku && c.Col >= 0 && c.Col < engine.MaxSize && c.Row < n.Size && n.Size-c.Row <= engine.MaxSize {
		return n.ColumnLabel(c.Col) + n.RowLabel(c.Row)
	} else if n.Style == Gomoku {
		return fmt.Sprintf("(%d, %d)", c.Row, c.Col)
	}
	return c.String()
}

// Parse reads a name as engine.ParseCell does. The cell may lie off the board.
func (n Notation) Parse(text string) (engine.Cell, error) {
	c, err := engine.ParseCell(text)
	switch text = strings.TrimSpace(text); {
	case n.Style == Default:
		return c, err
	case errors.Is(err, engine.ErrOffBoard):
		return c, n.offBoard(fmt.Sprintf("%.20q", text))
	case err != nil:
		return c, fmt.Errorf("%.20q is %w: write %s", text, engine.ErrBadNotation, n.Style.Hint())
	default:
		return engine.Cell{Row: n.Size - 1 - c.Col, Col: c.Row}, nil
	}
}

// Contains reports whether a cell is on the board.
func (n Notation) Contains(c engine.Cell) bool {
	return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < n.Size
}

// Restate returns why a move at a cell failed, with the cell named in this
// notation. The engine and the server name it in the default one.
func (n Notation) Restate(err error, c engine.Cell) error {
	switch {
	case n.Style == Default:
		return err
	case errors.Is(err, engine.ErrOffBoard):
		return n.offBoard(n.Name(c))
	case errors.Is(err, engine.ErrOccupied):
		return fmt.Errorf("%s is %w", n.Name(c), engine.ErrOccupied)
	case errors.Is(err, engine.ErrForbidden):
		_, why, _ := strings.Cut(err.Error(), engine.ErrForbidden.Error())
		return fmt.Errorf("%s is %w%s", n.Name(c), engine.ErrForbidden, why)
	default:
		return err
	}
}

func (n Notation) offBoard(name string) error {
	last := engine.Cell{Row: n.Size - 1, Col: n.Size - 1} // The far corner has this name in both styles.
	return fmt.Errorf("%s is %w, which runs from a1 to %v", name, engine.ErrOffBoard, last)
}
