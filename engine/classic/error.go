package classic

import (
	"errors"

	"github.com/tictactoe/tictactoe/engine"
)

// An Error tells why a Board refused a call. It wraps one of package engine's errors.
type Error struct {
	message string
	cause   error
}

// Error returns "Invalid coordinates", "Cell is already used", "Not your turn",
// "Game is over" or "Invalid size".
func (e *Error) Error() string { return e.message }

// Unwrap returns the engine's error.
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
