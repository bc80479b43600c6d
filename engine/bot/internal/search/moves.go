package search

// A move is a cell, and the guess at how good it is.
type move struct {
	cell  cell
	guess int32
}

// find returns a cell with a threat of four or more that a side may take, or noCell.
func (p *Position) find(s side, t threat) cell {
	if p.totals.sides[s].cells[t] > 0 {
		for c := range p.fours[s].all() {
			if p.threat(c, s) == t && p.allowed(c, s) {
				return c
			}
		}
	}
	return noCell
}

// verdict returns in how many plies the side to move wins, or as a negative number loses,
// where the threats on the board show that. Otherwise it returns zero.
func (p *Position) verdict() (plies int) {
	me, them := p.turn, p.turn.other()
	mine, theirs := &p.totals.sides[me].cells, &p.totals.sides[them].cells
	switch {
	case mine[makesFive] > 0:
		return 1
	case theirs[makesFive] > 1, theirs[makesFive] > 0 && p.rules[me].renju && !p.allowed(p.find(them, makesFive), me):
		return -2
	case theirs[makesFive] > 0:
		return 0
	case mine[unstoppable] > 0 && (!p.rules[me].renju || p.find(me, unstoppable) != noCell):
		return 3
	case mine[fourAndThree]+mine[twoThrees] > 0 && !p.rules[me].renju && !p.holds(them, makesFour):
		return 5
	default:
		return 0
	}
}

// appendMoves adds the moves that are worth trying. Against a threat those are all that could
// answer it. Otherwise they are the cells in line with a stone or, if every is set, all cells.
func (p *Position) appendMoves(moves []move, every bool) []move {
	them := p.turn.other()
	before := len(moves)
	if c := p.find(p.turn, makesFive); c != noCell {
		return p.appendMove(moves, c)
	}
	if c := p.find(them, makesFive); c != noCell {
		moves = p.appendMove(moves, c)
	} else if c := p.find(them, unstoppable); c != noCell && (!every || !p.rules[them].renju) { // In renju a stone elsewhere could make the cell forbidden.
		moves = p.appendAnswers(moves, c)
	} else if !every {
		for c := range p.useful[0].or(p.useful[1]) {
			moves = p.appendMove(moves, c)
		}
	}
	if len(moves) == before {
		for c := range p.vacant.all() {
			moves = p.appendMove(moves, c)
		}
	}
	return moves
}

func (p *Position) appendMove(moves []move, c cell) []move {
	if !p.allowed(c, p.turn) {
		return moves
	}
	return append(moves, move{c, int32(p.guess(c))})
}

// appendAnswers adds the answers to a cell on which the opponent could not be stopped: one's
// own fours, that cell, and the others that make its lines into fours too.
func (p *Position) appendAnswers(moves []move, danger cell) []move {
	me, them := p.turn, p.turn.other()
	for c := range p.fours[me].all() {
		moves = p.appendMove(moves, c)
	}
	if p.threat(danger, me) < makesFour {
		moves = p.appendMove(moves, danger)
	}
	for _, n := range p.neighbours {
		c := danger + n.offset
		if p.cells[danger].shapes[them].pattern(n.direction) >= four && p.cells[c].stones[0] == empty &&
			p.cells[c].shapes[them].pattern(n.direction) >= four && p.threat(c, me) < makesFour {
			moves = p.appendMove(moves, c)
		}
	}
	return moves
}

// bringBest swaps the move with the best guess to the front.
func bringBest(moves []move) {
	best := 0
	for i := range moves {
		if moves[i].guess > moves[best].guess {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
}
