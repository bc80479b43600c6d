package search

// A move is a candidate cell and its priority for move ordering. Higher priorities are tried first.
type move struct {
	cell     cell
	priority int32
}

// find returns a cell on which side s can legally make threat t, or noCell. t must be makesFour or stronger.
func (p *Position) find(s side, t threat) cell {
	if p.counts[s][t] > 0 {
		for c := range p.fours[s].all() {
			if p.threat(c, s) == t && p.allowed(c, s) {
				return c
			}
		}
	}
	return noCell
}

// forcedResult detects a forced result from the threats on the board, without searching. It returns n if the
// side to move wins in n plies, -n if it loses in n plies, and 0 if the threats do not decide the game.
func (p *Position) forcedResult() (plies int) {
	me, them := p.turn, p.turn.other()
	mine, theirs := &p.counts[me], &p.counts[them]
	switch {
	case mine[makesFive] > 0:
		return 1
	case theirs[makesFive] > 1,
		theirs[makesFive] > 0 && p.rules[me].renju && !p.allowed(p.find(them, makesFive), me):
		return -2
	case theirs[makesFive] > 0:
		return 0
	case mine[unstoppable] > 0 && (!p.rules[me].renju || p.find(me, unstoppable) != noCell):
		return 3
	case mine[fourAndThree]+mine[twoThrees] > 0 && !p.rules[me].renju && !p.hasThreat(them, makesFour):
		return 5
	default:
		return 0
	}
}

// appendMoves generates the candidate moves, with their priorities, and appends them to moves.
func (p *Position) appendMoves(moves []move, allMoves bool) []move {
	before := len(moves)
	moves = p.appendCandidates(moves, allMoves)
	p.evaluator.prioritize(moves[before:])
	return moves
}

// appendCandidates appends the candidate moves to moves. If the side to move can win immediately,
// that move is the only candidate. If the opponent threatens to win, the candidates are all the possible defenses.
// Otherwise they are the cells that extend a line of either side or, if allMoves is true, all empty cells.
func (p *Position) appendCandidates(moves []move, allMoves bool) []move {
	them := p.turn.other()
	before := len(moves)
	if c := p.find(p.turn, makesFive); c != noCell {
		return p.appendMove(moves, c)
	}
	if c := p.find(them, makesFive); c != noCell {
		moves = p.appendMove(moves, c)
	} else if c := p.find(them, unstoppable); c != noCell && (!allMoves || !p.rules[them].renju) {
		// In renju, a stone elsewhere could also defend, by making c forbidden for the opponent. The condition
		// above therefore skips this case if allMoves is true, because a proof must not miss any defense.
		moves = p.appendDefenses(moves, c)
	} else if !allMoves {
		for c := range p.candidates.all() {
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
	if p.rules[p.turn].renju && !p.allowed(c, p.turn) {
		return moves
	}
	return append(moves, move{cell: c})
}

// appendDefenses appends the defenses against an unstoppable threat that the opponent could make on the cell
// danger. They are the moves that make a four for the side to move, danger itself, and the other cells on which
// the opponent would make a four along one of the threatening lines.
func (p *Position) appendDefenses(moves []move, danger cell) []move {
	me, them := p.turn, p.turn.other()
	for c := range p.fours[me].all() {
		moves = p.appendMove(moves, c)
	}
	if p.threat(danger, me) < makesFour {
		moves = p.appendMove(moves, danger)
	}
	for _, n := range p.neighbors[:len(p.neighbors)-1] {
		c := danger + n.offset
		d := int(n.direction)
		if min(p.shape(danger, them).pattern(d), p.shape(c, them).pattern(d)) >= four && p.threat(c, me) < makesFour {
			moves = p.appendMove(moves, c)
		}
	}
	return moves
}

// swapBestToFront swaps the move with the highest priority into moves[0]. It is one step of a selection sort.
func swapBestToFront(moves []move) {
	best := 0
	for i, m := range moves {
		if m.priority > moves[best].priority {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
}
