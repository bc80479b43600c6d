package store

import (
	"cmp"
	"errors"

	"github.com/tictactoe/tictactoe/internal/match"
)

// ReportDamage logs that data cannot be read, unless the same problem has already been logged. The id identifies
// the affected game or tournament. It is empty if the ID is unknown, or if the corruption is in other data.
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

// An UnreadableError means that the log of a game or a tournament is corrupt or was written by a newer release.
// The error has already been reported with ReportDamage.
type UnreadableError struct{ Err error }

func (e *UnreadableError) Error() string { return "cannot read the event log: " + e.Err.Error() }

func (e *UnreadableError) Unwrap() error { return e.Err }

// IsUnreadable reports whether err is or wraps an UnreadableError.
func IsUnreadable(err error) bool {
	_, found := errors.AsType[*UnreadableError](err)
	return found
}

// WrapUnreadable reports an ErrDamaged or ErrNewer for the given game or tournament, and wraps it in an
// UnreadableError. It returns any other error, or nil, unchanged.
func (r *Reader) WrapUnreadable(id match.ID, err error) error {
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) {
		r.ReportDamage(id, err)
		return &UnreadableError{err}
	}
	return err
}
