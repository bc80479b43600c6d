// Package validate checks the rules of a board, and describes a rule that is invalid. It is apart from
// package engine so that the API, the CLI and the record readers can each name the rule in their own terms.
package validate

import (
	"fmt"
	"strings"
)

// A Rule is named as its field is in the API's Rules.
type Rule string

// These are the rules that can be invalid.
const (
	Size           Rule = "size"
	WinLength      Rule = "win_length"
	Variant        Rule = "variant"
	FairOpening    Rule = "fair_opening"
	MoveTimeout    Rule = "move_timeout"
	ClockInitial   Rule = "clock.initial"
	ClockIncrement Rule = "clock.increment"
)

// An Error says which rule is invalid.
type Error struct {
	Rule Rule
	// Problem completes a sentence that begins with the rule's name.
	Problem string
}

// Errorf returns an Error.
func Errorf(rule Rule, format string, args ...any) error {
	return &Error{rule, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	name := strings.NewReplacer("_", " ", ".initial", "'s time", ".", "'s ").Replace(string(e.Rule))
	return "the " + name + " " + e.Problem
}

// Board checks a board's rules, in which nothing is left to a default.
func Board(size, winLength, maxSize int, renju bool) error {
	switch {
	case size < 1 || size > maxSize:
		return Errorf(Size, "must be 1 to %d, not %d", maxSize, size)
	case renju && winLength != 5:
		return Errorf(WinLength, "must be 5 in renju, not %d", winLength)
	case renju && size < 5:
		return Errorf(Size, "must be 5 or more in renju, not %d", size)
	case winLength < 1 || winLength > size:
		return Errorf(WinLength, "must be 1 to %d (the board size), not %d", size, winLength)
	default:
		return nil
	}
}
