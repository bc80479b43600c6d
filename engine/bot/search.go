package bot

import "slices"

const (
	maxDepth   = 12
	rootWidth  = 24 // The search tries this many moves at the first ply.
	width      = 8  // It tries this many at each later ply.
	chainDepth = 3  // It looks for chains of this many threats, even past its depth.

	// A win scores winScore less the plies that it takes. A score beyond
	// ±decisiveScore is a win or a loss, as no estimate comes near it.
	winScore      = 1 << 30
	decisiveScore = winScore / 2
)

// A searcher looks some moves ahead along the promising lines, and estimates
// what it finds there.
type searcher struct {
	pos    *position
	budget *budget
	chains *chainFinder
}

func newSearcher(p *position, b *budget) *searcher { return &searcher{p, b, newChainFinder(p, b)} }

// move searches one ply deeper at a time, until the budget runs out.
func (s *searcher) move() cell {
	moves := s.pos.promising(rootWidth)
	for depth := 1; depth <= maxDepth && len(moves) > 1; depth++ {
		best, alpha := 0, int32(-winScore)
		for i, c := range moves {
			s.pos.play(c)
			score := -s.score(depth-1, 1, -winScore, -alpha)
			s.pos.undo(c)
			if s.budget.expired && alpha < -decisiveScore {
				return c // Every move before c loses, and c might not.
			} else if s.budget.expired {
				break
			}
			if score > alpha {
				best, alpha = i, score
			}
		}
		bestMove := moves[best] // The next depth tries this move first.
		moves = slices.Insert(slices.Delete(moves, best, best+1), 0, bestMove)
		if s.budget.expired || alpha > decisiveScore || alpha < -decisiveScore {
			break
		}
	}
	return moves[0]
}

// score rates the position for the side to move, by negamax. A forced reply costs no depth.
func (s *searcher) score(depth int, ply, alpha, beta int32) int32 {
	if s.pos.canWin(s.pos.turn) {
		return winScore - ply
	}
	block, opponentWins := s.pos.winningCells(s.pos.turn.other())
	var moves []cell
	switch {
	case opponentWins > 1:
		return ply + 1 - winScore
	case opponentWins == 1:
		moves = []cell{block}
		depth++
	default:
		if _, ok := s.chains.find(chainDepth); ok {
			return winScore - ply - 2*chainDepth
		}
		if depth > 0 && !s.budget.checkExpired() {
			moves = s.pos.promising(width)
		}
	}
	if len(moves) == 0 {
		return s.estimate()
	}
	for _, c := range moves {
		s.pos.play(c)
		alpha = max(alpha, -s.score(depth-1, ply+1, -beta, -alpha))
		s.pos.undo(c)
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// estimate weighs each side's open windows, with a bonus for having the move.
func (s *searcher) estimate() (score int32) {
	for n := 1; n < s.pos.winLength; n++ {
		score += s.pos.weights[n] * (3*s.pos.open[s.pos.turn][n] - 2*s.pos.open[s.pos.turn.other()][n])
	}
	return score
}
