package engine

import (
	"strconv"
)

// A Variant says which lines win. Each direction is judged alone, so a line that wins
// does so beside a longer one that would not.
type Variant uint8

// These are the variants.
const (
	// Freestyle is won by WinLength or more in a row.
	Freestyle Variant = iota
	// Exact is won by exactly WinLength. A longer line is allowed, and wins nothing.
	Exact
	// Renju needs a WinLength of 5. The side that opens wins with exactly five, and may not
	// otherwise make a longer line, two fours or two threes. The other wins with five or more.
	Renju
)

// String returns "freestyle", "exact" or "renju".
func (v Variant) String() string {
	switch v {
	case Freestyle:
		return "freestyle"
	case Exact:
		return "exact"
	case Renju:
		return "renju"
	default:
		return "Variant(" + strconv.Itoa(int(v)) + ")"
	}
}

// wins reports whether a line of some length wins for a side.
func (r Rules) wins(m Mark, length int) bool {
	longerWins := r.Variant == Freestyle || r.Variant == Renju && m != r.First
	return length == r.WinLength || length > r.WinLength && longerWins
}
