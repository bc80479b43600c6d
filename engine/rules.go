package engine

import (
	"cmp"
	"fmt"
)

// MaxSize is the side of the largest board: the largest whose cells an int32
// can count.
const MaxSize = 46340

// Rules are the terms of a game. The zero value is classic tic-tac-toe.
type Rules struct {
	// Size is the side of the board, 1 to MaxSize. Zero means 3.
	Size int
	// WinLength is how many marks in a row win, 1 to Size; a longer line wins
	// too. Zero means Size.
	WinLength int
	// First is the side that opens. None means X.
	First Mark
}

func (r Rules) withDefaults() Rules {
	r.Size = cmp.Or(r.Size, 3)
	r.WinLength = cmp.Or(r.WinLength, r.Size)
	r.First = cmp.Or(r.First, X)
	return r
}

func (r Rules) validate() error {
	switch {
	case r.Size < 1 || r.Size > MaxSize:
		return fmt.Errorf("%w: the size must be 1 to %d, not %d", ErrBadRules, MaxSize, r.Size)
	case r.WinLength < 1 || r.WinLength > r.Size:
		return fmt.Errorf("%w: the win length must be 1 to the size, %d, not %d", ErrBadRules, r.Size, r.WinLength)
	case r.First != X && r.First != O:
		return fmt.Errorf("%w: X or O must open, not %v", ErrBadRules, r.First)
	}
	return nil
}

func (r Rules) contains(c Cell) bool {
	return c.Row >= 0 && c.Row < r.Size && c.Col >= 0 && c.Col < r.Size
}
