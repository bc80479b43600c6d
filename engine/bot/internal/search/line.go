package search

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// maxLineLength is the maximum length, in plies, of the principal variation of an undecided position.
	maxLineLength = 8
	// lineNodes is the node limit for finding each further move of a forced win.
	lineNodes = 100_000
)

// Prove is like Best, but considers every possible defense, so that a win or loss that it finds is proven.
// It must be the first search on s, because transposition table entries from other searches are not proofs.
func (s *Searcher) Prove() Result {
	if s.resumed {
		panic("a resumed search cannot prove anything")
	}
	s.proving = true
	s.generateRootMoves()
	return s.Best(false)
}

// Line returns the principal variation for the search result r, starting with the best move. It follows a
// forced win to the end of the game, provided that each move is found within lineNodes nodes. After the
// allowed time has passed, each move gets only a minimal search.
func (s *Searcher) Line(r Result, allowed time.Duration) (line []engine.Cell) {
	deadline := time.Now().Add(allowed)
	p := s.position
	decided := r.Wins() || r.Loses()
	for next := s.root[0].cell; next != noCell; {
		wins := p.threat(next, p.turn) == makesFive
		line = append(line, p.engineCell(next))
		p.play(next)
		defer p.undo()
		s.generateRootMoves()
		switch {
		case wins || len(s.root) == 0 || !decided && len(line) == maxLineLength:
			next = noCell
		case !decided || len(s.root) == 1:
			next = s.knownMove()
		default:
			s.SetLimits(Limits{Time: time.Until(deadline), Nodes: lineNodes})
			next = noCell
			losing := r.Wins() == (len(line)%2 == 1) // Any move is acceptable for the side that is proven to lose.
			if further := s.Best(false); further.Wins() || further.Loses() || losing {
				next = s.root[0].cell
			}
		}
	}
	return line
}

// knownMove returns the only root move if there is just one, or else the root move that is stored in the
// transposition table. It returns noCell if there is neither.
func (s *Searcher) knownMove() cell {
	known := cell(s.table.probe(s.position.hash, 0).move)
	for _, m := range s.root {
		if m.cell == known || len(s.root) == 1 {
			return m.cell
		}
	}
	return noCell
}
