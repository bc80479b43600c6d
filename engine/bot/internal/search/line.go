package search

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// lineLength is the most moves that an undecided game is followed for.
	lineLength = 8
	// linePositions is how many positions are searched for each further move of a forced win.
	linePositions = 100_000
)

// Prove is Best with every move tried in defence, so that a win or a loss that it finds is certain.
// It must come before any other search.
func (s *Searcher) Prove() Result {
	s.proving = true
	s.setRoot()
	return s.Best(false)
}

// Line returns the expected play, beginning with the search's move. It follows a forced win to its end
// while each move is found within linePositions, and searches only briefly once allowed has passed.
func (s *Searcher) Line(r Result, allowed time.Duration) (line []engine.Cell) {
	deadline := time.Now().Add(allowed)
	p := s.position
	decided := r.Wins() || r.Loses()
	for next := s.root[0].cell; next != noCell; {
		wins := p.threat(next, p.turn) == makesFive
		line = append(line, p.engineCell(next))
		p.play(next)
		defer p.undo()
		s.setRoot()
		switch {
		case wins || len(s.root) == 0 || !decided && len(line) == lineLength:
			next = noCell
		case !decided || len(s.root) == 1:
			next = s.recall()
		default:
			s.allow(Limits{Time: time.Until(deadline), Positions: linePositions})
			next = noCell
			losing := r.Wins() == (len(line)%2 == 1) // Any move will do for the side that is proved to lose.
			if further := s.Best(false); further.Wins() || further.Loses() || losing {
				next = s.root[0].cell
			}
		}
	}
	return line
}

// recall returns the move of the root that is forced or has been found best, or noCell.
func (s *Searcher) recall() cell {
	known := cell(s.table.probe(s.position.hash, 0).move)
	for _, m := range s.root {
		if m.cell == known || len(s.root) == 1 {
			return m.cell
		}
	}
	return noCell
}
