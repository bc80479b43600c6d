package bot

import "math"

// The exact values of a position, to the side to move.
const (
	loss = -1
	draw = 0
	win  = 1
)

const maxRemembered = 1 << 18

// A solver searches to the end of the game.
type solver struct {
	*position
	*budget
	known map[uint64]bounds
}

type bounds struct{ lower, upper int8 }

func newSolver(p *position, b *budget) *solver { return &solver{p, b, map[uint64]bounds{}} }

// move returns any perfect move. It fails if the budget runs out or every move
// loses, when putting up a fight is better left to a searcher.
func (s *solver) move() (cell, bool) {
	target := s.value(loss, win)
	if target == loss {
		return 0, false
	}
	for _, c := range s.order {
		if s.taken[c] {
			continue
		}
		s.play(c)
		reached := -s.value(-target, 1-target) >= target
		s.undo(c)
		if reached || s.spent {
			return c, !s.spent
		}
	}
	return 0, false
}

// value is a negamax search: exact between alpha and beta, and a bound outside.
func (s *solver) value(alpha, beta int8) int8 {
	if s.canWin(s.turn) {
		return win
	}
	block, threats := s.winningCells(s.turn.other())
	if threats > 1 {
		return loss
	}
	b, ok := s.known[s.hash]
	if !ok {
		b = s.outlook()
	}
	if b.lower >= beta || b.lower == b.upper || s.exhausted() {
		return b.lower
	} else if b.upper <= alpha {
		return b.upper
	}

	moves := []cell{block}
	if threats == 0 {
		moves = s.promising(len(s.order))
	}
	alpha, beta = max(alpha, b.lower), min(beta, b.upper)
	best := b.lower
	for _, c := range moves {
		s.play(c)
		best = max(best, -s.value(-beta, -max(alpha, best)))
		s.undo(c)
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
	if len(s.known) == maxRemembered {
		clear(s.known)
	}
	s.known[s.hash] = b
	return best
}

// outlook bounds a position by the Erdős–Selfridge theorem. Count 2⁻ⁿ for each
// open window that lacks n stones: a side can be stopped if its sum is below ½
// on its own turn, or below 1 on the other's.
func (s *solver) outlook() bounds {
	potential := func(of side) (sum float64) {
		for n, windows := range s.open[of] {
			sum += math.Ldexp(float64(windows), n-s.k)
		}
		return sum
	}
	b := bounds{loss, win}
	if potential(s.turn) < 0.5 {
		b.upper = draw
	}
	if potential(s.turn.other()) < 1 {
		b.lower = draw
	}
	return b
}
