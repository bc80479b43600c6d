package engine

import "strconv"

// A Mark identifies a side in a game, or the content of a cell.
type Mark uint8

// X and O are the two sides. None stands for an empty cell, or for neither side.
const (
	None Mark = iota
	X
	O
)

// Opponent returns the other side, or None if m is not a side.
func (m Mark) Opponent() Mark {
	switch m {
	case X:
		return O
	case O:
		return X
	default:
		return None
	}
}

// String returns "X", "O", or "." for None.
func (m Mark) String() string {
	switch m {
	case None:
		return "."
	case X:
		return "X"
	case O:
		return "O"
	default:
		return "Mark(" + strconv.Itoa(int(m)) + ")"
	}
}
