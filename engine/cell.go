package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Cell is a square of the board. Rows and columns are numbered from 0, starting at the top left.
//
// In text, a cell is written as a row letter and a column number that starts at 1, so Cell{1, 2}
// is "b3". The rows after z are aa, ab and so on.
type Cell struct{ Row, Col int }

func (c Cell) plus(step Cell, times int) Cell {
	return Cell{c.Row + times*step.Row, c.Col + times*step.Col}
}

// String returns the name of the cell, such as "b3". A cell that is outside even the
// largest board is formatted as two numbers, such as "(-1, 2)".
func (c Cell) String() string {
	if !(Rules{Size: MaxSize}).contains(c) {
		return fmt.Sprintf("(%d, %d)", c.Row, c.Col)
	}
	return RowName(c.Row) + strconv.Itoa(c.Col+1)
}

// RowName returns the letters that name a row: "a" for 0, "z" for 25, "aa" for 26.
// It returns "" for a negative row.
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

// ParseCell parses a cell written as "b2", "B2", "b 2", "b,2" or "2b". It rejects a pair of
// numbers, because they could count from 0 or from 1. The error wraps [ErrOffBoard] for a cell
// that is outside even the largest board, and [ErrBadNotation] for any other invalid text.
func ParseCell(text string) (Cell, error) {
	const hint = "write a row letter and a column number, such as b2"
	text = strings.TrimSpace(text)
	var letters, digits string
	if m := rowFirst.FindStringSubmatch(text); m != nil {
		letters, digits = m[1], m[2]
	} else if m := columnFirst.FindStringSubmatch(text); m != nil {
		letters, digits = m[2], m[1]
	} else if twoNumbers.MatchString(text) {
		const reason = "two numbers are ambiguous because they could count from 0 or from 1"
		return Cell{}, fmt.Errorf("%.20q is %w: %s; %s", text, ErrBadNotation, hint, reason)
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
