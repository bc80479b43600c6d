package search

import (
	"iter"
	"math/bits"
)

// A cellSet has a bit for each cell.
type cellSet []uint64

func newCellSet(cells int) cellSet { return make(cellSet, cells/64+1) }

func (s cellSet) toggle(c cell) { s[uint(c)/64] ^= 1 << (uint(c) % 64) }

// all yields the cells in order. The set may change meanwhile, if it is changed back before the next.
func (s cellSet) all() iter.Seq[cell] { return s.or(s) }

// or is all for the cells that are in either of two sets.
func (s cellSet) or(other cellSet) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, word := range s {
			for word |= other[i]; word != 0; word &= word - 1 {
				if !yield(cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
