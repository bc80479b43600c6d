package bot

// longestChain is the most threats that a chain may hold.
const longestChain = 20

// A chainFinder looks for a win by a chain of threats, each of which leaves the
// opponent one reply. In gomoku these are fours.
type chainFinder struct {
	pos    *position
	budget *budget
	failed map[uint64]int // failed holds, by position hash, the greatest length tried without a win.
}

func newChainFinder(p *position, b *budget) *chainFinder {
	return &chainFinder{pos: p, budget: b, failed: map[uint64]int{}}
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
// The side to move must not have a cell that wins at once.
func (f *chainFinder) find(length int) (cell, bool) {
	canThreaten := f.pos.winLength >= 2 && f.pos.open[f.pos.turn][f.pos.winLength-2] > 0
	if length == 0 || !canThreaten || f.failed[f.pos.hash] >= length || f.budget.checkExpired() {
		return 0, false
	}
	threats := f.pos.topCells(16, func(c cell) int32 {
		if mine := f.pos.prospects[c][f.pos.turn]; mine.threats > 0 {
			return mine.worth
		}
		return 0
	})
	for _, c := range threats {
		f.pos.play(c)
		won := f.threatWins(length - 1)
		f.pos.undo(c)
		if won {
			return c, true
		}
	}
	if len(f.failed) == maxCached {
		clear(f.failed)
	}
	f.failed[f.pos.hash] = length
	return 0, false
}

// threatWins reports whether the threat just made wins, given up to length more.
func (f *chainFinder) threatWins(length int) bool {
	if f.pos.canWin(f.pos.turn) {
		return false
	}
	reply, wins := f.pos.winningCells(f.pos.turn.other())
	if wins > 1 || length == 0 {
		return wins > 1
	}
	f.pos.play(reply)
	defer f.pos.undo(reply)
	_, won := f.find(length)
	return won
}
