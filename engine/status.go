package engine

import "strconv"

// A Status tells where a game stands.
type Status uint8

// A game begins InProgress. Once it has any other status, that never changes.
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
