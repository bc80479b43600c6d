package search

import (
	"iter"
	"math/bits"
)

// A cellSet is a bit set with one bit per cell.
type cellSet []uint64

func newCellSet(cells int) cellSet { return make(cellSet, cells/64+1) }

func (s cellSet) toggle(c cell) { s[uint(c)/64] ^= 1 << (uint(c) % 64) }

// all yields the cells in ascending order. The loop body may modify the set, provided that it
// restores the set before the next iteration.
func (s cellSet) all() iter.Seq[cell] { return s.or(s) }

// or is like all, but yields the union of s and other.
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
