package search

// A bound says how a stored score relates to the true one.
type bound uint8

const (
	atMost bound = 1 << iota
	atLeast
	exactly = atMost | atLeast
)

// An entry is what a search has found of a position.
type entry struct {
	check uint32
	move  uint16
	score int16
	// depth counts from zero for a look at fours alone.
	depth int16
	bound bound
}

// A table remembers positions by their hashes. Its length is a power of two.
type table []entry

// probe returns the entry of a position, whose bound is zero if there is none. Its score counts plies from the root.
func (t table) probe(hash uint64, ply int) entry {
	e := t[hash&uint64(len(t)-1)]
	if e.check != uint32(hash>>32) {
		return entry{}
	}
	e.score = int16(shift(int(e.score), -ply))
	return e
}

// settles reports whether an entry makes it needless to search within a window.
func (e entry) settles(depth, alpha, beta int) bool {
	score := int(e.score)
	return e.bound&atLeast != 0 && score >= beta && (int(e.depth) >= depth || score > maxEstimate) ||
		e.bound&atMost != 0 && score <= alpha && (int(e.depth) >= depth || score < -maxEstimate)
}

// store keeps a result, unless a much deeper one is there.
func (t table) store(hash uint64, ply, depth, score int, b bound, best cell) {
	e, check := &t[hash&uint64(len(t)-1)], uint32(hash>>32)
	if e.check == check && best == noCell {
		best = cell(e.move)
	}
	if depth+2*plyDepth > int(e.depth) || b == exactly || score > maxEstimate {
		*e = entry{check, uint16(best), int16(shift(score, ply)), int16(depth), b}
	}
}

// shift makes a win or a loss count its plies from some later position.
func shift(score, plies int) int {
	switch {
	case score > maxEstimate:
		return score + plies
	case score < -maxEstimate:
		return score - plies
	default:
		return score
	}
}
