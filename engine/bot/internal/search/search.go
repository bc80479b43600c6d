package search

const (
	maxPly = 128
	// A win scores winScore minus its distance from the root in plies. A static evaluation is always
	// within ±maxEval, so any score outside that range is a forced win or loss.
	winScore = 30_000
	maxEval  = 6000
	// plyDepth is the number of depth units in one ply. Depth is measured in fractions of a ply, so that a likely
	// move can use less of it than an unlikely move.
	plyDepth = 16
)

// search returns the score of the position for the side to move, using fail-soft principal variation search.
// A score outside the window from alpha to beta is only a bound. A defense is never pruned unless another
// move has been found that does not lose.
func (s *Searcher) search(depth, ply, alpha, beta int) int {
	p := s.position
	if plies := p.forcedResult(); plies != 0 {
		return scoreOf(plies, ply)
	} else if p.isFull() {
		return 0
	} else if s.expired() || ply >= maxPly-2 {
		return p.evaluate()
	}
	if block := p.find(p.turn.other(), makesFive); block != noCell {
		p.play(block)
		score := -s.search(depth-p.parameters.blockCost, ply+1, -beta, -alpha)
		p.undo()
		return score
	}
	if depth <= 0 {
		return s.quiesce(ply, alpha, beta, true)
	}
	if best := winScore - ply - 1; alpha >= best { // Mate distance pruning.
		return best
	}
	known := s.table.probe(p.hash, ply)
	isPV := beta-alpha > 1
	if !isPV && known.cutsOff(depth, alpha, beta) {
		return int(known.score)
	}
	if !isPV && max(alpha, -alpha) < maxEval {
		eval := p.evaluate()
		lowest := eval - p.parameters.reverseFutilityMargin*depth/plyDepth
		highest := eval + p.parameters.razorBase + p.parameters.razorMargin*depth/plyDepth
		if lowest >= beta && !p.hasThreat(p.turn.other(), unstoppable) {
			return eval
		} else if highest <= alpha {
			return s.quiesce(ply, alpha, beta, true)
		}
	}
	if known.move == 0 && depth >= 4*plyDepth {
		// Internal iterative reduction: if the transposition table has no move, a shallower search is a cheaper
		// way to find a good one.
		depth -= plyDepth
	}
	return s.searchMoves(depth, ply, alpha, beta, cell(known.move))
}

// searchMoves searches the candidate moves of the position. It starts with hashMove, the move from the
// transposition table.
func (s *Searcher) searchMoves(depth, ply, alpha, beta int, hashMove cell) int {
	p := s.position
	before := len(s.moves)
	s.moves = p.appendMoves(s.moves, s.proving)
	moves := s.moves[before:]
	defer func() { s.moves = s.moves[:before] }()
	if len(moves) == 0 { // All remaining cells are forbidden in renju, which is a draw.
		return 0
	}
	swapBestToFront(moves)
	topPriority := moves[0].priority
	for i := range moves {
		if moves[i].cell == hashMove {
			moves[0], moves[i] = moves[i], moves[0]
		}
	}
	cost := plyDepth
	if p.hasThreat(p.turn.other(), unstoppable) {
		cost = p.parameters.defenseCost
	}
	best, bestMove, scoreBound := -winScore, noCell, upperBound
	for i := range moves {
		if i > 0 {
			if best >= -maxEval && i >= p.parameters.widthAt(depth) {
				break
			}
			swapBestToFront(moves[i:])
		}
		reduction := 0
		if i > 0 {
			reduction = p.parameters.reductionFor(topPriority-moves[i].priority, i+1, depth+plyDepth)
			if beta-alpha == 1 {
				reduction = max(0, reduction-p.parameters.nullWindowAllowance)
			}
			if best >= -maxEval && reduction > depth {
				break
			}
		}
		p.play(moves[i].cell)
		score := s.searchChild(depth-cost, reduction, ply+1, alpha, beta, i == 0)
		p.undo()
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove, scoreBound = score, moves[i].cell, exactScore
		}
		if score >= beta {
			scoreBound = lowerBound
			break
		}
	}
	s.table.store(p.hash, ply, depth, best, scoreBound, bestMove)
	return best
}

// searchChild returns the score of the move just played, for the side that played it. Every move except the
// first must beat alpha in a reduced, null-window search before it is searched with the full depth and window.
func (s *Searcher) searchChild(depth, reduction, ply, alpha, beta int, isFirst bool) int {
	if !isFirst {
		score := -s.search(depth-reduction, ply, -alpha-1, -alpha)
		if score > alpha && reduction > 0 && depth > 0 && score <= maxEval {
			score = -s.search(depth, ply, -alpha-1, -alpha)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.search(depth, ply, -beta, -alpha)
}

// scoreOf converts a nonzero result of forcedResult at the given ply to a score.
func scoreOf(plies, ply int) int {
	if plies > 0 {
		return winScore - ply - plies
	}
	return -winScore + ply - plies
}

func (p *Position) isFull() bool { return len(p.history) == p.size*p.size }
