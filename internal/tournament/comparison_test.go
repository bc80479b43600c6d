package tournament

import (
	"testing"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestComparisonCountsPairsFinishedInAnyOrder(t *testing.T) {
	for _, format := range []Format{RoundRobin, Swiss} {
		f := newFixture(t, Settings{Format: format, GamesPerPairing: 7, Concurrency: 7}, 2)
		want := Comparison{Player: "1", Opponent: "2"}
		check := func(when string) {
			t.Helper()
			must.Equal(t, "the comparison "+when, f.Results().Comparisons, []Comparison{want})
		}
		check("before the start")
		f.start()
		f.end(2, match.XWon) // The third game, in which player 1 is X.
		f.end(1, match.OWon)
		want.Wins = 2
		check("after one game from each of two pairs")

		f.end(0, match.Drawn)
		f.end(0, match.XWon)
		want.Draws, want.Losses, want.Pairs = 1, 1, rating.Pairs{0, 0, 1, 1, 0}
		check("after two pairs")

		f.end(0, match.Canceled)
		f.playOut(lowerWins)
		want.Wins = 4
		check("after a pair with an unscored game, and a final game that is not part of a pair")
	}
}

func TestComparisonUsesRosterOrder(t *testing.T) {
	roster := []RosterEntry{{Name: "first", Code: match.NewID()}, {Name: "second", Code: match.NewID()}}
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 2}, 0, roster...)
	f.do(Join{By: player(1), Code: string(roster[1].Code)})
	f.do(Join{By: player(2), Code: string(roster[0].Code)})
	f.start()
	f.playOut(lowerWins)
	want := []Comparison{{Player: "2", Opponent: "1", Score: Score{Losses: 2, Pairs: rating.Pairs{1}}}}
	must.Equal(t, "the comparison", f.Results().Comparisons, want)

	f = newFixture(t, Settings{Format: RoundRobin, Computers: []bot.Level{bot.Easy}}, 0, roster...)
	f.do(Join{By: player(1), Code: string(roster[1].Code)})
	must.Equal(t, "the first player when the other entrant is the computer", f.Results().Comparisons[0].Player, "1")
	f.do(Join{By: player(2), Code: string(roster[0].Code)})
	must.Equal(t, "the comparisons of three entrants", f.Results().Comparisons, nil)
}
