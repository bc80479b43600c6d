package screen

import (
	"fmt"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// A score tracks the results of two players over a series of games in which they swap sides.
type score struct {
	games int
	last  play.Position
	wins  map[string]int // by player ID
}

// count adds a finished game to the score if times is 1, and removes it again if times is -1.
func (s *score) count(p play.Position, times int) {
	if p.Cancelled() || p.X.ID == p.O.ID {
		return
	}
	if s.wins == nil {
		s.wins = map[string]int{}
	}
	s.games += times
	s.last = p
	if p.Winner != engine.None {
		s.wins[p.Player(p.Winner).ID] += times
	}
}

// brief returns the score in short form, with the wins of p's X player first.
func (s *score) brief(p play.Position) string {
	x, o := s.wins[p.X.ID], s.wins[p.O.ID]
	if drawn := s.games - x - o; drawn > 0 {
		return fmt.Sprintf("score %d-%d, %d drawn", x, o, drawn)
	}
	return fmt.Sprintf("score %d-%d", x, o)
}

func (s *score) String() string {
	x, o := s.wins[s.last.X.ID], s.wins[s.last.O.ID]
	return fmt.Sprintf("Score: %s %d, %s %d, drawn %d.",
		words.Name(s.last, engine.X), x, words.Name(s.last, engine.O), o, s.games-x-o)
}
