package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Cell is a square of the board, counted from 0 at the top left.
//
// People write it as a row letter and a column number from 1, so Cell{1, 2} is
// "b3". After z the rows go on aa, ab and so on.
type Cell struct{ Row, Col int }

func (c Cell) plus(step Cell, times int) Cell {
	return Cell{c.Row + times*step.Row, c.Col + times*step.Col}
}

// String returns the cell as people write it, such as "b3". A cell that lies
// on no board is given as numbers, such as "(-1, 2)".
func (c Cell) String() string {
	if !(Rules{Size: MaxSize}).contains(c) {
		return fmt.Sprintf("(%d, %d)", c.Row, c.Col)
	}
	return RowName(c.Row) + strconv.Itoa(c.Col+1)
}

// RowName returns the letters of a row: "a" for 0, "z" for 25, "aa" for 26. A
// negative row has none.
func RowName(row int) string {
	if row < 0 {
		return ""
	}
	return RowName(row/26-1) + string(rune('a'+row%26))
}

var (
	rowFirst    = regexp.MustCompile(`^([a-zA-Z]+)\s*,?\s*([0-9]+)$`)
	columnFirst = regexp.MustCompile(`^([0-9]+)\s*,?\s*([a-zA-Z]+)$`)
	twoNumbers  = regexp.MustCompile(`^\(?[0-9]+[\s,]*[0-9]+\)?$`)
)

// ParseCell reads a cell written as "b2", "B2", "b 2", "b,2" or "2b". It
// refuses two bare numbers, which might count from 0 or from 1. The error wraps
// ErrOffBoard for a cell that lies on no board, and otherwise ErrBadNotation.
func ParseCell(text string) (Cell, error) {
	const hint = "write a row letter and a column number, such as b2"
	text = strings.TrimSpace(text)
	var letters, digits string
	if m := rowFirst.FindStringSubmatch(text); m != nil {
		letters, digits = m[1], m[2]
	} else if m := columnFirst.FindStringSubmatch(text); m != nil {
		letters, digits = m[2], m[1]
	} else if twoNumbers.MatchString(text) {
		return Cell{}, fmt.Errorf("%.20q is %w: %s; two numbers are ambiguous because they could count from 0 or from 1", text, ErrBadNotation, hint)
	} else {
		return Cell{}, fmt.Errorf("%.20q is %w: %s", text, ErrBadNotation, hint)
	}

	row := 0
	for _, letter := range strings.ToLower(letters) {
		row = min(row*26+int(letter-'a')+1, MaxSize+1) // The cap prevents overflow.
	}
	col, err := strconv.Atoi(digits)
	switch {
	case err != nil || row > MaxSize || col > MaxSize:
		return Cell{}, fmt.Errorf("%.20q is %w", text, ErrOffBoard)
	case col == 0:
		return Cell{}, fmt.Errorf("%.20q is %w: column numbers start at 1", text, ErrOffBoard)
	}
	return Cell{row - 1, col - 1}, nil
}
