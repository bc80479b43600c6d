package search

import (
	"iter"
	"math/bits"
)

// A cellSet is a bit set with one bit per cell.
type cellSet []uint64

// allocateSets makes each of the sets an empty set for the given number of cells. It returns their shared memory.
func allocateSets(cells int, sets ...*cellSet) []uint64 {
	words := cells/64 + 1
	memory := make([]uint64, words*len(sets))
	for i, set := range sets {
		*set = memory[i*words:][:words]
	}
	return memory
}

func (s cellSet) toggle(c cell) { s[uint(c)/64] ^= 1 << (uint(c) % 64) }

// toggleIf toggles c if the condition is true, without a branch.
func (s cellSet) toggleIf(c cell, condition bool) {
	s[uint(c)/64] ^= uint64(oneIf(condition)) << (uint(c) % 64)
}

// oneIf converts a condition to 1 or 0. The compiler does this without a branch.
func oneIf(condition bool) (n int) {
	if condition {
		n = 1
	}
	return n
}

// all yields the cells in ascending order. The loop body may modify the set, provided that it
// restores the set before the next iteration.
func (s cellSet) all() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s cellSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
