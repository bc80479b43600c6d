package classic

import (
	"errors"

	"github.com/tictactoe/tictactoe/engine"
)

// An Error is the error that the methods of [Board] return. It wraps one of the errors of package engine.
type Error struct {
	message string
	cause   error
}

// Error returns "Invalid coordinates", "Cell is already used", "Not your turn",
// "Game is over" or "Invalid size".
func (e *Error) Error() string { return e.message }

// Unwrap returns the underlying error from package engine.
func (e *Error) Unwrap() error { return e.cause }

func newError(err error) error {
	switch {
	case errors.Is(err, engine.ErrOffBoard):
		return &Error{"Invalid coordinates", err}
	case errors.Is(err, engine.ErrOccupied):
		return &Error{"Cell is already used", err}
	case errors.Is(err, engine.ErrOutOfTurn):
		return &Error{"Not your turn", err}
	case errors.Is(err, engine.ErrGameOver):
		return &Error{"Game is over", err}
	default:
		return &Error{"Invalid size", err}
	}
}
