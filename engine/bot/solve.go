package bot

import "math"

// A solved position has one of these values for the side to move.
const (
	loss = -1
	draw = 0
	win  = 1
)

const maxCached = 1 << 18

// A solver searches to the end of the game.
type solver struct {
	pos    *position
	budget *budget
	known  map[uint64]bounds
}

type bounds struct{ lower, upper int8 }

func newSolver(p *position, b *budget) *solver { return &solver{p, b, map[uint64]bounds{}} }

// move returns any perfect move. It fails if the budget runs out or every move
// loses, as a searcher is better at delaying a loss.
func (s *solver) move() (cell, bool) {
	target := s.value(loss, win)
	if target == loss {
		return 0, false
	}
	for _, c := range s.pos.order {
		if s.pos.taken[c] {
			continue
		}
		s.pos.play(c)
		reached := -s.value(-target, 1-target) >= target
		s.pos.undo(c)
		if reached || s.budget.expired {
			return c, !s.budget.expired
		}
	}
	return 0, false
}

// value solves by negamax. Its result is exact between alpha and beta, and a bound outside.
func (s *solver) value(alpha, beta int8) int8 {
	if s.pos.canWin(s.pos.turn) {
		return win
	}
	block, opponentWins := s.pos.winningCells(s.pos.turn.other())
	if opponentWins > 1 {
		return loss
	}
	b, ok := s.known[s.pos.hash]
	if !ok {
		b = s.initialBounds()
	}
	if b.lower >= beta || b.lower == b.upper || s.budget.checkExpired() {
		return b.lower
	} else if b.upper <= alpha {
		return b.upper
	}

	moves := []cell{block}
	if opponentWins == 0 {
		moves = s.pos.promising(len(s.pos.order))
	}
	alpha, beta = max(alpha, b.lower), min(beta, b.upper)
	best := b.lower
	for _, c := range moves {
		s.pos.play(c)
		best = max(best, -s.value(-beta, -max(alpha, best)))
		s.pos.undo(c)
		if best >= beta {
			break
		}
	}
	if best > alpha {
		b.lower = best
	}
	if best < beta {
		b.upper = best
	}
	if len(s.known) == maxCached {
		clear(s.known)
	}
	s.known[s.pos.hash] = b
	return best
}

// initialBounds bounds a position by the Erdős–Selfridge theorem. Count 2⁻ⁿ for each
// open window that lacks n stones: a side can be stopped if its sum is below ½
// on its own turn, or below 1 on the other's.
func (s *solver) initialBounds() bounds {
	potential := func(player side) (sum float64) {
		for n, windows := range s.pos.open[player] {
			sum += math.Ldexp(float64(windows), n-s.pos.winLength)
		}
		return sum
	}
	b := bounds{loss, win}
	if potential(s.pos.turn) < 0.5 {
		b.upper = draw
	}
	if potential(s.pos.turn.other()) < 1 {
		b.lower = draw
	}
	return b
}
