package bot

import "slices"

const (
	maxDepth  = 12
	rootWidth = 24 // moves tried at the first ply
	width     = 8  // and at each later one
	leafChain = 3  // threats looked ahead where the search stops

	// victory, less the plies that it takes, is the score of a win. No estimate
	// comes near decided.
	victory = 1 << 30
	decided = victory / 2
)

// A searcher looks some moves ahead along the promising lines, and estimates
// what it finds there.
type searcher struct{ *chainFinder }

func newSearcher(p *position, b *budget) searcher { return searcher{newChainFinder(p, b)} }

// move searches one ply deeper at a time, until the budget runs out.
func (s searcher) move() cell {
	moves := s.promising(rootWidth)
	for depth := 1; depth <= maxDepth && len(moves) > 1; depth++ {
		best, alpha := 0, int32(-victory)
		for i, c := range moves {
			s.play(c)
			score := -s.score(depth-1, 1, -victory, -alpha)
			s.undo(c)
			if s.spent && alpha < -decided {
				return c // All before it lose, and it may not.
			} else if s.spent {
				break
			}
			if score > alpha {
				best, alpha = i, score
			}
		}
		favourite := moves[best]
		moves = slices.Insert(slices.Delete(moves, best, best+1), 0, favourite)
		if s.spent || alpha > decided || alpha < -decided {
			break
		}
	}
	return moves[0]
}

// score is a negamax search. A forced reply costs no depth.
func (s searcher) score(depth int, ply, alpha, beta int32) int32 {
	if s.canWin(s.turn) {
		return victory - ply
	}
	block, threats := s.winningCells(s.turn.other())
	var moves []cell
	switch {
	case threats > 1:
		return ply + 1 - victory
	case threats == 1:
		moves, depth = []cell{block}, depth+1
	default:
		if _, ok := s.find(leafChain); ok {
			return victory - ply - 2*leafChain
		}
		if depth > 0 && !s.exhausted() {
			moves = s.promising(width)
		}
	}
	if len(moves) == 0 {
		return s.estimate()
	}
	for _, c := range moves {
		s.play(c)
		alpha = max(alpha, -s.score(depth-1, ply+1, -beta, -alpha))
		s.undo(c)
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// estimate weighs each side's open windows, with a bonus for having the move.
func (s searcher) estimate() (score int32) {
	for n := 1; n < s.k; n++ {
		score += s.weights[n] * (3*s.open[s.turn][n] - 2*s.open[s.turn.other()][n])
	}
	return score
}
