package bot

// longestChain is the most threats in a row that are looked for.
const longestChain = 20

// A chainFinder looks for a win by a chain of threats, each of which leaves the
// opponent one reply. In gomoku these are fours.
type chainFinder struct {
	*position
	*budget
	failed map[uint64]int // the longest chain that was sought in vain
}

func newChainFinder(p *position, b *budget) *chainFinder {
	return &chainFinder{p, b, map[uint64]int{}}
}

// shortest returns the first move of the shortest winning chain.
func (f *chainFinder) shortest() (cell, bool) {
	for length := 1; length <= longestChain; length++ {
		if c, ok := f.find(length); ok {
			return c, true
		}
	}
	return 0, false
}

// find returns the first move of a winning chain of at most length threats.
// The side to move has no win at once.
func (f *chainFinder) find(length int) (cell, bool) {
	if length == 0 || f.k < 2 || f.open[f.turn][f.k-2] == 0 || f.failed[f.hash] >= length || f.exhausted() {
		return 0, false
	}
	attacker := f.turn
	for _, c := range f.best(16, func(c cell) int32 {
		if mine := f.prospects[c][attacker]; mine.threats > 0 {
			return mine.worth
		}
		return 0
	}) {
		f.play(c)
		won := f.forces(length - 1)
		f.undo(c)
		if won {
			return c, true
		}
	}
	if len(f.failed) == maxRemembered {
		clear(f.failed)
	}
	f.failed[f.hash] = length
	return 0, false
}

// forces reports whether the threat just made wins, with length more to follow.
func (f *chainFinder) forces(length int) bool {
	if f.canWin(f.turn) {
		return false
	}
	reply, n := f.winningCells(f.turn.other())
	if n > 1 || length == 0 {
		return n > 1
	}
	f.play(reply)
	defer f.undo(reply)
	_, won := f.find(length)
	return won
}
