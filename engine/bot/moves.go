package bot

import "slices"

// canWin reports whether a side has a cell that wins at once.
func (p *position) canWin(s side) bool { return p.open[s][p.winLength-1] > 0 }

// winningCells returns a cell on which a side would win, and how many there
// are, counting up to two.
func (p *position) winningCells(s side) (found cell, n int) {
	if !p.canWin(s) {
		return 0, 0
	}
	p.work += len(p.order)
	for _, c := range p.order {
		if p.prospects[c][s].wins > 0 && !p.taken[c] {
			if n == 1 {
				return c, 2
			}
			found, n = c, 1
		}
	}
	return found, n
}

// forcedMove returns a move that wins, or else one that blocks a loss.
func (p *position) forcedMove() (cell, bool) {
	c, n := p.winningCells(p.turn)
	if n == 0 {
		c, n = p.winningCells(p.turn.other())
	}
	return c, n > 0
}

// promising returns up to n moves that look good for attack or defence, the
// best first. Cells that matter to neither side are left out unless no other is
// empty, as a stone of one's own never does harm.
func (p *position) promising(n int) []cell {
	moves := p.topCells(n, func(c cell) int32 { return 5*p.prospects[c][p.turn].worth + 4*p.prospects[c][p.turn.other()].worth })
	if len(moves) == 0 {
		return p.topCells(1, func(cell) int32 { return 1 })
	}
	return moves
}

// topCells returns up to n empty cells whose score is above zero, the highest first.
func (p *position) topCells(n int, score func(cell) int32) []cell {
	p.work += 2 * len(p.order)
	cells, scores := make([]cell, 0, n+1), make([]int32, 0, n+1) // scores[i] belongs to cells[i].
	var threshold int32
	for _, c := range p.order {
		if p.taken[c] {
			continue
		}
		if s := score(c); s > threshold {
			i := len(cells)
			for i > 0 && scores[i-1] < s {
				i--
			}
			cells = slices.Insert(cells, i, c)
			scores = slices.Insert(scores, i, s)
			if len(cells) > n {
				cells, scores = cells[:n], scores[:n]
				threshold = scores[n-1]
			}
		}
	}
	return cells
}
