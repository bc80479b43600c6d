package search

// A bound indicates whether a stored score is an upper bound, a lower bound or the exact score.
type bound uint8

const (
	upperBound bound = 1 << iota
	lowerBound
	exactScore = upperBound | lowerBound
)

// An entry is the stored result of searching one position.
type entry struct {
	// check holds the high 32 bits of the position's hash, to distinguish positions that share a slot.
	check uint32
	move  uint16
	score int16
	// depth is the search depth, in units of 1/plyDepth ply. It is 0 for a quiescence search.
	depth int16
	bound bound
}

// A table is a transposition table, indexed by the low bits of the hash. Its length is a power of two.
type table []entry

// probe returns the entry for a position, or an entry with a zero bound if there is none. In the returned
// entry, a win or loss score counts plies from the root.
func (t table) probe(hash uint64, ply int) entry {
	e := t[hash&uint64(len(t)-1)]
	if e.check != uint32(hash>>32) {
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
// unless the new score is exact or a win.
func (t table) store(hash uint64, ply, depth, score int, b bound, best cell) {
	e, check := &t[hash&uint64(len(t)-1)], uint32(hash>>32)
	if e.check == check && best == noCell {
		best = cell(e.move)
	}
	if depth+2*plyDepth > int(e.depth) || b == exactScore || score > maxEval {
		*e = entry{check, uint16(best), int16(adjustWinScore(score, ply)), int16(depth), b}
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
