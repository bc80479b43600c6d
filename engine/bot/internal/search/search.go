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
	n := node{depth: depth - cost, ply: ply + 1, alpha: alpha, beta: beta, best: -winScore, bestMove: noCell}
	var deferred []child
	for i := 0; i < len(moves) && n.best < beta && !s.stopped; i++ {
		if i == 0 {
			s.visit(&n, child{cell: moves[0].cell, isFirst: true})
			continue
		}
		canPrune := n.best >= -maxEval
		if canPrune && i >= p.parameters.widthAt(depth) {
			break
		}
		swapBestToFront(moves[i:])
		reduction := p.parameters.reductionFor(topPriority-moves[i].priority, i+1, depth+plyDepth)
		if beta-n.alpha == 1 {
			reduction = max(0, reduction-p.parameters.nullWindowAllowance)
		}
		if canPrune && reduction > depth {
			break
		}
		if c := (child{cell: moves[i].cell, reduction: reduction}); !s.visitUnlessBusy(&n, c) {
			deferred = append(deferred, c)
		}
	}
	for i := 0; i < len(deferred) && n.best < beta && !s.stopped; i++ {
		s.visit(&n, deferred[i])
	}
	if s.stopped {
		return 0
	}
	s.table.store(p.hash, ply, depth, n.best, n.bound(), n.bestMove)
	return n.best
}

// A node is the state of searchMoves.
type node struct {
	// depth and ply are those of the node's children.
	depth, ply  int
	alpha, beta int
	best        int
	// bestMove is noCell until a move has raised alpha.
	bestMove cell
}

// A child is a move of a node, and how to search it.
type child struct {
	cell      cell
	reduction int
	isFirst   bool
}

// visit searches a child, and records its score in the node.
func (s *Searcher) visit(n *node, c child) {
	s.position.play(c.cell)
	score := s.searchChild(n.depth, c.reduction, n.ply, n.alpha, n.beta, c.isFirst)
	s.position.undo()
	n.best = max(n.best, score)
	if score > n.alpha {
		n.alpha, n.bestMove = score, c.cell
	}
}

// bound returns what the best score says about the node's true score.
func (n *node) bound() bound {
	switch {
	case n.best >= n.beta:
		return lowerBound
	case n.bestMove != noCell:
		return exactScore
	default:
		return upperBound
	}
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
