package search

import (
	"slices"
	"sync/atomic"
)

// maxEntries is the maximum size of a transposition table, which then takes 8 MiB.
const maxEntries = 1 << 19

// A bound indicates whether a stored score is an upper bound, a lower bound or the exact score.
type bound uint8

const (
	upperBound bound = 1 << iota
	lowerBound
	exactScore = upperBound | lowerBound
)

// An entry is the stored result of searching one position.
type entry struct {
	move  uint16
	score int16
	// depth is the search depth, in units of 1/plyDepth ply. It is 0 for a quiescence search.
	depth int16
	bound bound
	// generation identifies the search that stored the entry.
	generation uint8
}

func (e entry) pack() uint64 {
	return uint64(e.move) | uint64(uint16(e.score))<<16 | uint64(uint16(e.depth))<<32 |
		uint64(e.bound)<<48 | uint64(e.generation)<<56
}

func unpack(data uint64) entry {
	return entry{uint16(data), int16(data >> 16), int16(data >> 32), bound(data >> 48), uint8(data >> 56)}
}

// A slot holds one packed entry. Threads share slots without a lock: check is the position's hash XOR data, so a slot
// whose halves come from two different writes matches no position.
type slot struct{ check, data atomic.Uint64 }

// A table is a transposition table.
type table struct {
	// slots is indexed by the low bits of the hash. Its length is a power of two.
	slots []slot
	// salt is mixed into every hash. Entries that were stored with another salt match no position.
	salt uint64
	// generation is incremented for each search that reuses the table.
	generation uint8
	// root is the salted hash of the position that was searched last.
	root uint64
}

// reset empties the table, and gives it the given number of slots.
func (t *table) reset(slots int) {
	t.slots = slices.Grow(t.slots[:0], slots)[:slots]
	clear(t.slots)
}

func (t *table) slotOf(hash uint64) *slot { return &t.slots[(hash^t.salt)&uint64(len(t.slots)-1)] }

// load returns the entry in a position's slot, and whether it belongs to that position.
func (t *table) load(hash uint64) (e entry, matches bool) {
	s := t.slotOf(hash)
	data := s.data.Load()
	return unpack(data), s.check.Load()^data == hash^t.salt
}

// probe returns the entry for a position, or an entry with a zero bound if there is none. In the returned
// entry, a win or loss score counts plies from the root.
func (t *table) probe(hash uint64, ply int) entry {
	e, matches := t.load(hash)
	if !matches {
		return entry{}
	}
	e.score = int16(adjustWinScore(int(e.score), -ply))
	return e
}

// cutsOff reports whether the entry's score can be returned instead of searching the window to the given depth.
func (e entry) cutsOff(depth, alpha, beta int) bool {
	score := int(e.score)
	return e.bound&lowerBound != 0 && score >= beta && (int(e.depth) >= depth || score > maxEval) ||
		e.bound&upperBound != 0 && score <= alpha && (int(e.depth) >= depth || score < -maxEval)
}

// store saves a search result. It keeps the slot's current entry if that is at least two plies deeper,
// unless the new score is exact or a win, or the entry is an earlier search's result for another position.
func (t *table) store(hash uint64, ply, depth, score int, b bound, best cell) {
	current, matches := t.load(hash)
	if matches && best == noCell {
		best = cell(current.move)
	}
	obsolete := !matches && current.generation != t.generation
	if obsolete || depth+2*plyDepth > int(current.depth) || b == exactScore || score > maxEval {
		data := entry{uint16(best), int16(adjustWinScore(score, ply)), int16(depth), b, t.generation}.pack()
		s := t.slotOf(hash)
		s.data.Store(data)
		s.check.Store(hash ^ t.salt ^ data)
	}
}

// adjustWinScore makes a win or loss score relative to the position the given number of plies later, like
// mate score adjustment in chess engines. It returns other scores unchanged.
func adjustWinScore(score, plies int) int {
	switch {
	case score > maxEval:
		return score + plies
	case score < -maxEval:
		return score - plies
	default:
		return score
	}
}
