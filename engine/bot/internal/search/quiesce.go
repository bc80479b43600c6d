package search

// quiesce is the quiescence search. It returns the static evaluation, unless it finds a VCF (victory by continuous
// fours) for the side to move. It tries only moves whose threat is fourAndMore or stronger. After the first four
// of a sequence, it tries only fours that are near the previous four and in line with it.
func (s *Searcher) quiesce(ply, alpha, beta int, isFirst bool) int {
	p := s.position
	me := p.turn
	best := -maxEval // Later in a sequence of fours, only a win matters, so the position is not evaluated.
	if isFirst {
		best = p.evaluate()
	}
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
