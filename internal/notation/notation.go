// Package notation formats and parses the names of cells, in either of two styles.
package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// A Style is a convention for naming cells. In both styles, a name is one or more letters and a number from 1.
type Style int

// The supported styles.
const (
	// Default is the style of package engine. The letter is the row, counted from the top,
	// and the number is the column.
	Default Style = iota
	// Gomoku is the usual style in gomoku. The letter is the column, and the number is the row,
	// counted from the bottom.
	Gomoku
)

func (s Style) String() string {
	if s == Gomoku {
		return "gomoku"
	}
	return "default"
}

// Hint describes the format of a cell's name, for use in messages.
func (s Style) Hint() string {
	if s == Gomoku {
		return "a column letter and a row number, such as b2"
	}
	return "a row letter and a column number, such as b2"
}

// On returns the notation for a board of the given size.
func (s Style) On(size int) Notation { return Notation{s, size} }

// A Notation is a Style applied to a board of a specific size.
type Notation struct {
	Style Style
	Size  int
}

// RowLabel returns the label that is shown next to a row.
func (n Notation) RowLabel(row int) string {
	if n.Style == Gomoku {
		return strconv.Itoa(n.Size - row)
	}
	return engine.RowName(row)
}

// ColumnLabel returns the label that is shown above a column.
func (n Notation) ColumnLabel(col int) string {
	if n.Style == Gomoku {
		return engine.RowName(col)
	}
	return strconv.Itoa(col + 1)
}

// Name returns the name of a cell. A cell that cannot be named in this style is formatted as two numbers.
func (n Notation) Name(c engine.Cell) string {
	if n.Style != Gomoku {
		return c.String()
	}
	hasLetter := c.Col >= 0 && c.Col < engine.MaxSize
	hasNumber := c.Row < n.Size && n.Size-c.Row <= engine.MaxSize
	if hasLetter && hasNumber {
		return n.ColumnLabel(c.Col) + n.RowLabel(c.Row)
	}
	return fmt.Sprintf("(%d, %d)", c.Row, c.Col)
}

// Parse parses the name of a cell, in the forms that [engine.ParseCell] accepts.
// The returned cell can be off the board.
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

// Restate rewrites the error from a move on c so that it names the cell in this notation. Errors from
// package engine and from the server use the default style.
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
	// The corner opposite a1 has the same name in both styles, so it can be formatted in the default style.
	last := engine.Cell{Row: n.Size - 1, Col: n.Size - 1}
	return fmt.Errorf("%s is %w, which runs from a1 to %v", name, engine.ErrOffBoard, last)
}
