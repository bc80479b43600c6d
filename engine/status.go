package engine

import "strconv"

// A Status is the state of a game: in progress, won by one side, or drawn.
type Status uint8

// A game starts as InProgress. Every other status is final.
const (
	InProgress Status = iota
	XWon
	OWon
	Draw
)

// Winner returns the side that won, or None.
func (s Status) Winner() Mark {
	switch s {
	case XWon:
		return X
	case OWon:
		return O
	default:
		return None
	}
}

// String returns "in progress", "X won", "O won" or "draw".
func (s Status) String() string {
	switch s {
	case InProgress:
		return "in progress"
	case XWon:
		return "X won"
	case OWon:
		return "O won"
	case Draw:
		return "draw"
	default:
		return "Status(" + strconv.Itoa(int(s)) + ")"
	}
}
