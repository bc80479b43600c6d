package runner

import (
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A score is the points from a number of games.
type score struct {
	points float64
	games  int
}

func (s *score) add(other score) {
	s.points += other.points
	s.games += other.games
}

// String returns a fraction such as "3/5", or "-" if there are no games.
func (s score) String() string {
	if s.games == 0 {
		return "-"
	}
	return fmt.Sprintf("%s/%d", words.Points(s.points), s.games)
}

// share returns a phrase such as "3 of 5 points (60%)". There must be at least one game.
func (s score) share() string {
	return fmt.Sprintf("%s of %s (%.0f%%)",
		words.Points(s.points), words.Count(s.games, "point"), 100*s.points/float64(s.games))
}

// swap2Scores are a contestant's scores in Swap2 games, by role and by final side. A game that ended before the choice
// counts for neither side.
type swap2Scores struct{ opener, second, x, o score }

// countSwap2 adds the points of a Swap2 game if count is 1, and subtracts them if count is -1.
func (s *statistics) countSwap2(game *match.Snapshot, count int) {
	if game.Setup.Rules.OpeningRule != engine.Swap2 || game.Result.Outcome == match.Canceled {
		return
	}
	scoreOf := func(side engine.Mark) score {
		var points float64
		switch game.Result.Outcome.Winner() {
		case side:
			points = 1
		case engine.None:
			points = 0.5
		}
		return score{points: points * float64(count), games: count}
	}
	scoresOf := func(side engine.Mark) *swap2Scores { return &s.of(game.Seats.Holder(side)).swap2 }
	opener, second := game.Swap2.Opener, game.Swap2.Opener.Opponent()
	scoresOf(opener).opener.add(scoreOf(opener))
	scoresOf(second).second.add(scoreOf(second))
	if !game.Swap2.InProgress() {
		scoresOf(engine.X).x.add(scoreOf(engine.X))
		scoresOf(engine.O).o.add(scoreOf(engine.O))
	}
}

// swap2Table returns each contestant's scores in the order of the standings, followed by the totals. It returns nil if
// there are no Swap2 games.
func (s *statistics) swap2Table(standings []client.Standing) []string {
	rows := [][]string{{"NAME", "AS OPENER", "AS SECOND PLAYER", "AS X", "AS O"}}
	var opener, x, o score
	for _, standing := range standings {
		p := s.of(&match.Player{ID: standing.Player.ID, Name: standing.Player.Name})
		scores := p.swap2
		rows = append(rows, []string{
			words.Sanitize(p.name),
			scores.opener.String(), scores.second.String(), scores.x.String(), scores.o.String(),
		})
		opener.add(scores.opener)
		x.add(scores.x)
		o.add(scores.o)
	}
	if opener.games == 0 {
		return nil
	}
	totals := fmt.Sprintf("The opener scored %s.", opener.share())
	if x.games > 0 {
		totals += fmt.Sprintf(" X scored %s, and O scored %s.", x.share(), o.share())
	}
	return append(words.Table("lrrrr", rows), totals)
}
