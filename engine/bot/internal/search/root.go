package search

const (
	// The search tries rootWidth root moves, plus two per ply of depth. It tries more if all of those lose.
	rootWidth = 8
	maxDepth  = 100 * plyDepth
)

// Best searches by iterative deepening until it reaches a limit or finds a forced result. If skipForced is
// true and there is only one candidate move, Best returns that move without searching for its score.
func (s *Searcher) Best(skipForced bool) Result {
	if skipForced && len(s.root) <= 1 {
		return Result{Move: s.position.engineCell(s.root[0].cell), Score: s.position.evaluate(), Exhausted: true}
	}
	if s.threads > 1 {
		return s.deepenInParallel()
	}
	return s.deepen()
}

// deepen searches the root again and again, one ply deeper each time.
func (s *Searcher) deepen() Result {
	result := Result{Score: s.position.evaluate()}
	timesDecided := 0
	for depth := plyDepth; depth <= maxDepth && !s.stopped && timesDecided < 3; depth += plyDepth {
		if score, ok := s.aspirationSearch(depth, result.Score); ok {
			result.Score, result.Depth = score, depth/plyDepth
		}
		if result.Wins() || result.Loses() { // Two more iterations might find a faster win or a longer defense.
			timesDecided++
		}
	}
	result.Move, result.Nodes, result.Exhausted = s.position.engineCell(s.root[0].cell), s.nodes, !s.stopped
	return result
}

// aspirationSearch searches the root with an aspiration window around the expected score, and widens the
// window until the score is inside it. ok is false if the search was stopped before it had a usable score.
func (s *Searcher) aspirationSearch(depth, expected int) (score int, ok bool) {
	alpha, beta, margin := -winScore, winScore, 40
	if depth > 3*plyDepth && max(expected, -expected) < maxEval {
		alpha, beta = expected-margin, expected+margin
	}
	for {
		score = s.searchRoot(depth, alpha, beta)
		margin *= 3
		switch {
		case s.stopped:
			return score, score > alpha && score >= -maxEval
		case score <= alpha:
			alpha = max(score-margin, -winScore)
		case score >= beta:
			beta = min(score+margin, winScore)
		default:
			return score, true
		}
	}
}

// searchRoot searches the root moves, puts the best one first, and returns its score. If the search is
// stopped, the first move is the best of those searched so far.
func (s *Searcher) searchRoot(depth, alpha, beta int) int {
	p := s.position
	best, topPriority := -winScore, int32(-winScore)
	for _, m := range s.root {
		topPriority = max(topPriority, m.priority)
	}
	for i := 0; i < len(s.root) && best < beta; i++ {
		m := &s.root[i]
		if p.threat(m.cell, p.turn) == makesFive {
			return winScore - 1
		}
		if best >= -maxEval && i >= rootWidth+2*depth/plyDepth {
			break
		}
		reduction := 0
		if i > 1 {
			reduction = p.parameters.reductionFor(topPriority-m.priority, i, depth) * p.parameters.rootReduction / 16
		}
		p.play(m.cell)
		score := s.searchChild(depth-plyDepth, reduction, 1, alpha, beta, i == 0)
		p.undo()
		if s.stopped {
			if i > 0 && best < -maxEval { // All earlier moves lose, and this one might not.
				s.promote(i)
			}
			break
		}
		if score > alpha || best < -maxEval && score > best {
			s.promote(i)
		}
		best, alpha = max(best, score), max(alpha, score)
	}
	return best
}

// promote moves root move i to the front, and keeps the order of the others.
func (s *Searcher) promote(i int) {
	m := s.root[i]
	copy(s.root[1:i+1], s.root[:i])
	s.root[0] = m
}
