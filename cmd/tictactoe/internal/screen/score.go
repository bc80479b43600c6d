package screen

import (
	"fmt"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// A score follows two players through games in which they swap marks.
type score struct {
	games int
	last  table.Position // names the players, as a game that waits cannot
	wins  map[string]int // by player
}

func (s *score) count(p table.Position) {
	if p.Cancelled() || p.X.ID == p.O.ID {
		return
	}
	if s.wins == nil {
		s.wins = map[string]int{}
	}
	s.games, s.last = s.games+1, p
	if p.Winner != engine.None {
		s.wins[p.Player(p.Winner).ID]++
	}
}

// brief gives the wins in the order of the players in p, whose empty seat is
// kept for the other of the two.
func (s *score) brief(p table.Position) string {
	x, o := s.wins[s.last.X.ID], s.wins[s.last.O.ID]
	if p.X.ID == s.last.O.ID || p.O.ID == s.last.X.ID {
		x, o = o, x
	}
	return fmt.Sprintf("score %d-%d", x, o)
}

func (s *score) String() string {
	x, o := s.wins[s.last.X.ID], s.wins[s.last.O.ID]
	return fmt.Sprintf("Score: %s %d, %s %d, drawn %d.", words.Name(s.last, engine.X), x, words.Name(s.last, engine.O), o, s.games-x-o)
}
