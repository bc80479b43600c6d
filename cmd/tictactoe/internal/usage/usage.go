// Package usage defines the error type for an invalid command line, for which the exit status is 2.
package usage

import (
	"fmt"
)

// An Error reports an invalid command line.
type Error struct{ Err error }

func (e Error) Error() string { return e.Err.Error() }

// Errorf is like fmt.Errorf, but returns an Error.
func Errorf(format string, args ...any) error { return Error{fmt.Errorf(format, args...)} }
