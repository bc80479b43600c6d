package engine

import "strconv"

// A Variant determines which lines win. Each direction is checked separately, so a move that makes
// a winning line wins even if it also makes a line that is too long in another direction.
type Variant uint8

// The supported variants.
const (
	// Freestyle is won by a line of WinLength or more marks.
	Freestyle Variant = iota
	// Exact is won by a line of exactly WinLength marks. A longer line is legal but does not win.
	Exact
	// Renju requires a WinLength of 5. The side that moves first wins with exactly five in a row.
	// Unless its move wins, that side is not allowed to make a longer line, two fours or two open
	// threes. The other side wins with five or more in a row.
	//
	// A four is a line that one more mark would turn into five. An open three is a line that one
	// more mark would turn into four in a row that can be extended to five at either end.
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

// wins reports whether a line of the given length wins for m.
func (r Rules) wins(m Mark, length int) bool {
	longerWins := r.Variant == Freestyle || r.Variant == Renju && m != r.First
	return length == r.WinLength || length > r.WinLength && longerWins
}
