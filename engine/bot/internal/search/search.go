package search

import "math"

const (
	maxPly = 128
	// A win scores winScore less the plies that it takes. No estimate passes maxEstimate.
	winScore    = 30_000
	maxEstimate = 6000
	// Depth is counted in parts of a ply, since a likely move uses up less of it than an unlikely one.
	plyDepth = 16
)

// These steer the search. Margins are in units of Scale, and costs in parts of a ply.
// Their values come from some thousands of games between searches that differed in them.
const (
	// A position is not searched if its estimate passes beta by aheadMargin for each ply that is
	// left. It is searched only for fours if that falls short of alpha by behindMargin for each.
	aheadMargin  = 38
	behindMargin = 76
	// The block of a four and the answer to a three cost less than a ply, so that forcing lines are followed further.
	blockCost  = 4
	answerCost = 9
	// leastWidth is how many moves are tried with no depth left. The square of the plies left adds widthGrowth sixteenths of itself.
	leastWidth  = 4
	widthGrowth = 5
	// A move costs one more part for each guessStep by which it looks worse than the likeliest,
	// and lateCost times the product of the logarithms of its rank and of the depth.
	guessStep = 33
	lateCost  = 7
	// Off the principal variation, a reduction is that much less.
	scoutAllowance = 9
)

// search scores a position for the side to move, by principal-variation search. A score
// outside the window is only a bound. It prunes no defence unless another is known to hold.
func (s *Searcher) search(depth, ply, alpha, beta int) int {
	p := s.position
	if plies := p.verdict(); plies != 0 {
		return scoreOf(plies, ply)
	} else if p.isFull() {
		return 0
	} else if s.expired() || ply >= maxPly-2 {
		return p.evaluate()
	}
	if block := p.find(p.turn.other(), makesFive); block != noCell {
		p.play(block)
		score := -s.search(depth-blockCost, ply+1, -beta, -alpha)
		p.undo()
		return score
	}
	if depth <= 0 {
		return s.searchFours(ply, alpha, beta, true)
	}
	if best := winScore - ply - 1; alpha >= best {
		return best
	}
	known := s.table.probe(p.hash, ply)
	principal := beta-alpha > 1
	if !principal && known.settles(depth, alpha, beta) {
		return int(known.score)
	}
	if !principal && max(alpha, -alpha) < maxEstimate {
		estimate := p.evaluate()
		if estimate-aheadMargin*depth/plyDepth >= beta && !p.holds(p.turn.other(), unstoppable) {
			return estimate
		} else if estimate+behindMargin*(depth+plyDepth)/plyDepth <= alpha {
			return s.searchFours(ply, alpha, beta, true)
		}
	}
	if known.move == 0 && depth >= 4*plyDepth {
		depth -= plyDepth // With no move known to be good, a shallower search is the cheaper way to find one.
	}
	return s.searchMoves(depth, ply, alpha, beta, cell(known.move))
}

// searchMoves tries the moves of a position, beginning with one that has been best before.
func (s *Searcher) searchMoves(depth, ply, alpha, beta int, first cell) int {
	p := s.position
	before := len(s.moves)
	s.moves = p.appendMoves(s.moves, s.proving)
	moves := s.moves[before:]
	defer func() { s.moves = s.moves[:before] }()
	if len(moves) == 0 { // Renju forbids every cell that is left.
		return 0
	}
	bringBest(moves)
	topGuess := moves[0].guess
	for i := range moves {
		if moves[i].cell == first {
			moves[0], moves[i] = moves[i], moves[0]
		}
	}
	cost := plyDepth
	if p.holds(p.turn.other(), unstoppable) {
		cost = answerCost
	}
	best, bestMove, found := -winScore, noCell, atMost
	for i := range moves {
		if i > 0 {
			if best >= -maxEstimate && i >= widthAt(depth) {
				break
			}
			bringBest(moves[i:])
		}
		reduction := 0
		if i > 0 {
			reduction = reductionFor(topGuess-moves[i].guess, i+1, depth+plyDepth)
			if beta-alpha == 1 {
				reduction = max(0, reduction-scoutAllowance)
			}
			if best >= -maxEstimate && reduction > depth {
				break
			}
		}
		p.play(moves[i].cell)
		score := s.searchReply(depth-cost, reduction, ply+1, alpha, beta, i == 0)
		p.undo()
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove, found = score, moves[i].cell, exactly
		}
		if score >= beta {
			found = atLeast
			break
		}
	}
	s.table.store(p.hash, ply, depth, best, found, bestMove)
	return best
}

// searchReply scores the move just played. Unless it is the first, it must beat alpha in a
// cheap search before it gets a full one.
func (s *Searcher) searchReply(depth, reduction, ply, alpha, beta int, isFirst bool) int {
	if !isFirst {
		score := -s.search(depth-reduction, ply, -alpha-1, -alpha)
		if score > alpha && reduction > 0 && depth > 0 && score <= maxEstimate {
			score = -s.search(depth, ply, -alpha-1, -alpha)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.search(depth, ply, -beta, -alpha)
}

// widthAt returns how many moves are tried at some depth, unless they all lose.
func widthAt(depth int) int {
	sixteenths := widthGrowth * depth * depth / (plyDepth * plyDepth)
	return leastWidth + (sixteenths+15)/16
}

// reductionFor returns how much less deeply a move is searched that looks worse than the likeliest by some gap.
func reductionFor(gap int32, rank, depth int) int {
	const last = len(logs) - 1
	return int(gap)/guessStep + lateCost*logs[min(rank, last)]*logs[min(depth/plyDepth, last)]/(plyDepth*plyDepth)
}

// logs holds natural logarithms, in parts of a ply.
var logs = func() (logs [64]int) {
	for i := 1; i < len(logs); i++ {
		logs[i] = int(plyDepth * math.Log(float64(i)))
	}
	return logs
}()

// scoreOf turns a verdict into a score.
func scoreOf(plies, ply int) int {
	if plies > 0 {
		return winScore - ply - plies
	}
	return -winScore + ply - plies
}

func (p *Position) isFull() bool { return len(p.history) == p.size*p.size }

// searchFours scores a quiet position by its estimate, unless a chain of fours wins. After
// the first of them it tries only those in line with the one before.
func (s *Searcher) searchFours(ply, alpha, beta int, isFirst bool) int {
	p := s.position
	me := p.turn
	best := p.evaluate()
	if best >= beta || !p.holds(me, fourAndMore) || ply >= maxPly-2 {
		return best
	}
	if known := s.table.probe(p.hash, ply); known.settles(0, alpha, beta) {
		return int(known.score)
	}
	bestMove := noCell
	for c := range p.fours[me].all() {
		if p.threat(c, me) < fourAndMore || !isFirst && p.nearness(c, 2)%2 == 0 || !p.allowed(c, me) || s.expired() {
			continue
		}
		if score := s.tryFour(c, ply); score > best {
			best, bestMove = score, c
			break
		}
	}
	if bestMove != noCell {
		s.table.store(p.hash, ply, 0, best, atLeast, bestMove)
	} else if !s.stopped && isFirst {
		s.table.store(p.hash, ply, 0, best, atMost, noCell)
	}
	return best
}

// tryFour returns the score of a four if it leads to a win by more of them, and otherwise the lowest score.
func (s *Searcher) tryFour(c cell, ply int) int {
	p := s.position
	p.play(c)
	defer p.undo()
	if plies := p.verdict(); plies != 0 {
		return -scoreOf(plies, ply+1)
	}
	p.play(p.find(p.turn.other(), makesFive))
	defer p.undo()
	score := -winScore
	if plies := p.verdict(); plies != 0 {
		score = scoreOf(plies, ply+2)
	} else if block := p.find(p.turn.other(), makesFive); block == noCell {
		score = s.searchFours(ply+2, maxEstimate, maxEstimate+1, false)
	} else if p.threat(block, p.turn) >= makesFour && ply < maxPly-4 { // The answer was a four too, and can be blocked with another.
		score = s.tryFour(block, ply+2)
	}
	if score <= maxEstimate {
		return -winScore
	}
	return score
}
