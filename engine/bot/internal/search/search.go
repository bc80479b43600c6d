package search

import "math"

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

// These are the parameters for pruning, extensions and reductions. Margins are in score units (see Scale). Costs
// and reductions are in depth units (see plyDepth). The values were chosen by playing several thousand games
// between searches with different values.
const (
	// Reverse futility pruning: a node is not searched if its static evaluation exceeds beta by
	// reverseFutilityMargin per remaining ply. Razoring: a node gets only a quiescence search if its static
	// evaluation is below alpha by razorMargin per remaining ply, plus one more razorMargin.
	reverseFutilityMargin = 38
	razorMargin           = 76
	// Extensions: blocking a four and defending against a three cost less than a full ply, so that forcing
	// lines are searched more deeply.
	blockCost   = 4
	defenseCost = 9
	// Late move pruning: the number of moves tried is minWidth, plus widthGrowth/16 times the square of the
	// remaining depth in plies.
	minWidth    = 4
	widthGrowth = 5
	// Late move reductions: a move's reduction is the sum of two parts. The first is one unit for each priorityStep
	// by which its priority is below the highest. The second is lateMoveCost × ln(rank) × ln(depth in plies), where
	// rank is the move's position in the move order.
	priorityStep = 33
	lateMoveCost = 7
	// nullWindowAllowance is subtracted from each reduction in nodes that are not on the principal variation.
	nullWindowAllowance = 9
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
		score := -s.search(depth-blockCost, ply+1, -beta, -alpha)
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
		if eval-reverseFutilityMargin*depth/plyDepth >= beta && !p.hasThreat(p.turn.other(), unstoppable) {
			return eval
		} else if eval+razorMargin*(depth+plyDepth)/plyDepth <= alpha {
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
		cost = defenseCost
	}
	best, bestMove, scoreBound := -winScore, noCell, upperBound
	for i := range moves {
		if i > 0 {
			if best >= -maxEval && i >= widthAt(depth) {
				break
			}
			swapBestToFront(moves[i:])
		}
		reduction := 0
		if i > 0 {
			reduction = reductionFor(topPriority-moves[i].priority, i+1, depth+plyDepth)
			if beta-alpha == 1 {
				reduction = max(0, reduction-nullWindowAllowance)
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

// widthAt returns the number of moves to try at the given depth. More are tried if all of those lose.
func widthAt(depth int) int {
	sixteenths := widthGrowth * depth * depth / (plyDepth * plyDepth)
	return minWidth + (sixteenths+15)/16
}

// reductionFor returns the late move reduction for a move with the given rank in the move order, whose
// priority is below the highest by gap.
func reductionFor(gap int32, rank, depth int) int {
	const last = len(logs) - 1
	logRank, logDepth := logs[min(rank, last)], logs[min(depth/plyDepth, last)]
	return int(gap)/priorityStep + lateMoveCost*logRank*logDepth/(plyDepth*plyDepth)
}

// logs holds the natural logarithms of small integers, multiplied by plyDepth.
var logs = func() (logs [64]int) {
	for i := 1; i < len(logs); i++ {
		logs[i] = int(plyDepth * math.Log(float64(i)))
	}
	return logs
}()

// scoreOf converts a nonzero result of forcedResult at the given ply to a score.
func scoreOf(plies, ply int) int {
	if plies > 0 {
		return winScore - ply - plies
	}
	return -winScore + ply - plies
}

func (p *Position) isFull() bool { return len(p.history) == p.size*p.size }

// quiesce is the quiescence search. It returns the static evaluation, unless it finds a VCF (victory by continuous
// fours) for the side to move. It tries only moves whose threat is fourAndMore or stronger. After the first four
// of a sequence, it tries only fours that are near the previous four and in line with it.
func (s *Searcher) quiesce(ply, alpha, beta int, isFirst bool) int {
	p := s.position
	me := p.turn
	best := p.evaluate()
	if best >= beta || !p.hasThreat(me, fourAndMore) || ply >= maxPly-2 {
		return best
	}
	if known := s.table.probe(p.hash, ply); known.cutsOff(0, alpha, beta) {
		return int(known.score)
	}
	bestMove := noCell
	for c := range p.fours[me].all() {
		if p.threat(c, me) < fourAndMore {
			continue
		}
		if !isFirst && p.proximity(c, 2)%2 == 0 { // c is far from the previous four, or not in line with it.
			continue
		}
		if !p.allowed(c, me) || s.expired() {
			continue
		}
		if score := s.tryFour(c, ply); score > best {
			best, bestMove = score, c
			break
		}
	}
	if bestMove != noCell {
		s.table.store(p.hash, ply, 0, best, lowerBound, bestMove)
	} else if !s.stopped && isFirst {
		s.table.store(p.hash, ply, 0, best, upperBound, noCell)
	}
	return best
}

// tryFour plays a four on c and the opponent's forced block. It returns the winning score if the four leads
// to a VCF, and a losing score otherwise.
func (s *Searcher) tryFour(c cell, ply int) int {
	p := s.position
	p.play(c)
	defer p.undo()
	if plies := p.forcedResult(); plies != 0 {
		return -scoreOf(plies, ply+1)
	}
	p.play(p.find(p.turn.other(), makesFive))
	defer p.undo()
	score := -winScore
	if plies := p.forcedResult(); plies != 0 {
		score = scoreOf(plies, ply+2)
	} else if block := p.find(p.turn.other(), makesFive); block == noCell {
		score = s.quiesce(ply+2, maxEval, maxEval+1, false)
	} else if p.threat(block, p.turn) >= makesFour && ply < maxPly-4 {
		// The opponent's block made a four too, and blocking that four continues the VCF.
		score = s.tryFour(block, ply+2)
	}
	if score <= maxEval {
		return -winScore
	}
	return score
}
