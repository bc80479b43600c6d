package store

import (
	"cmp"
	"errors"

	"github.com/tictactoe/tictactoe/internal/match"
)

// ReportDamage logs that something cannot be read, unless it has done so before.
// The id is that of a game or a tournament. It is empty if it is not known, or if the damage is in neither.
func (r *Reader) ReportDamage(id match.ID, err error) {
	if _, again := r.reported.LoadOrStore(cmp.Or(string(id), err.Error()), nil); again {
		return
	}
	if id == "" {
		r.Log.Error("part of the database cannot be read; calls that need it fail with DAMAGED", "error", err)
	} else {
		r.Log.Error("game or tournament cannot be read; the others are not affected", "id", id, "error", err)
	}
}

// An UnreadableError is a log that is damaged, or too new. It has been logged.
type UnreadableError struct{ Err error }

func (e *UnreadableError) Error() string { return "cannot read the event log: " + e.Err.Error() }

func (e *UnreadableError) Unwrap() error { return e.Err }

// IsUnreadable reports whether an error holds an UnreadableError.
func IsUnreadable(err error) bool {
	_, found := errors.AsType[*UnreadableError](err)
	return found
}

// WrapUnreadable logs damage to a log or a newer format, and returns it as an UnreadableError.
// Any other error, or nil, is returned as it is.
func (r *Reader) WrapUnreadable(id match.ID, err error) error {
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) {
		r.ReportDamage(id, err)
		return &UnreadableError{err}
	}
	return err
}
