package engine

import (
	"cmp"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/validate"
)

// MaxSize is the maximum board size. It is the largest size for which the number
// of cells fits in an int32.
const MaxSize = 46340

// Rules define the board and how a game is won. The zero value is classic tic-tac-toe.
type Rules struct {
	// Size is the number of rows and of columns, from 1 to MaxSize. Zero means 3, or 15 in renju.
	Size int
	// WinLength is the number of marks in a row needed to win, from 1 to Size.
	// Zero means Size, or 5 in renju.
	WinLength int
	// First is the side that moves first. None means X.
	First Mark
	// Variant determines which lines win. The zero value is Freestyle.
	Variant Variant
}

func (r Rules) withDefaults() Rules {
	if r.Variant == Renju {
		r.Size = cmp.Or(r.Size, 15)
		r.WinLength = cmp.Or(r.WinLength, 5)
	}
	r.Size = cmp.Or(r.Size, 3)
	r.WinLength = cmp.Or(r.WinLength, r.Size)
	r.First = cmp.Or(r.First, X)
	return r
}

func (r Rules) validate() error {
	if err := validate.Board(r.Size, r.WinLength, MaxSize, r.Variant == Renju); err != nil {
		return fmt.Errorf("%w: %w", ErrBadRules, err)
	}
	switch {
	case r.First != X && r.First != O:
		return fmt.Errorf("%w: the side that moves first must be X or O, not %v", ErrBadRules, r.First)
	case r.Variant > Renju:
		return fmt.Errorf("%w: unknown variant %d", ErrBadRules, r.Variant)
	}
	return nil
}

func (r Rules) contains(c Cell) bool {
	return c.Row >= 0 && c.Row < r.Size && c.Col >= 0 && c.Col < r.Size
}
