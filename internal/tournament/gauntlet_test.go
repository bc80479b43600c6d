package tournament

import (
	"errors"
	"testing"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestGauntletComparesTheFirstOnTheRosterWithEachOpponent(t *testing.T) {
	var roster []RosterEntry
	for _, name := range []string{"tested", "strong", "weak", "weaker"} {
		roster = append(roster, RosterEntry{Name: name, Code: match.NewID()})
	}
	f := newFixture(t, Settings{Format: Gauntlet, GamesPerPairing: 4}, 0, roster...)
	f.do(Join{By: player(1), Code: string(roster[1].Code)})
	f.do(Join{By: player(3), Code: string(roster[2].Code)})
	f.do(Join{By: player(4), Code: string(roster[3].Code)})
	if _, err := (Start{By: organizer, Round: 1}).Decide(f.Tournament); !errors.Is(err, ErrTooFewEntrants) {
		t.Errorf("starting without the first entrant: got %v, want ErrTooFewEntrants", err)
	}
	f.do(Join{By: player(2), Code: string(roster[0].Code)})
	f.wantCounts(Open, 0, 12)
	f.start()
	f.wantPlaying("2-1")
	f.playOut(lowerWins)

	f.wantCounts(Finished, 12, 12)
	sweep := Score{Wins: 4, Pairs: rating.Pairs{4: 2}}
	must.Equal(t, "the comparisons", f.Results().Comparisons, []Comparison{
		{Player: "2", Opponent: "1", Score: Score{Losses: 4, Pairs: rating.Pairs{0: 2}}},
		{Player: "2", Opponent: "3", Score: sweep},
		{Player: "2", Opponent: "4", Score: sweep},
	})
	f.wantStandings("1 1 4 4-0-0 0", "2 2 8 8-0-4 0", "3 3 0 0-0-4 0", "3 4 0 0-0-4 0")
}

func TestGauntletTestsAPlayerAgainstTheComputers(t *testing.T) {
	settings := Settings{Format: Gauntlet, GamesPerPairing: 2, Computers: []bot.Level{bot.Easy, bot.Hard}}
	f := newFixture(t, settings, 2)
	f.start()
	comparisons := f.Results().Comparisons
	must.Equal(t, "the number of comparisons", len(comparisons), 3)
	for _, c := range comparisons {
		must.Equal(t, "the first player", c.Player, "1")
	}
	must.Equal(t, "the computer's games", settings.ComputerGames(4), 4)

	// Otherwise each late entrant would play the computer, beyond the games that the organizer's quota counts.
	settings.LateEntry = true
	f = newFixture(t, settings, 0)
	if _, err := (Start{By: organizer, Round: 1}).Decide(f.Tournament); !errors.Is(err, ErrTooFewEntrants) {
		t.Errorf("starting with late entry and only computers: got %v, want ErrTooFewEntrants", err)
	}
}

func TestLateEntryInAGauntlet(t *testing.T) {
	f := newFixture(t, Settings{Format: Gauntlet, GamesPerPairing: 2, LateEntry: true}, 2)
	f.start()
	f.do(Join{By: player(3)})
	f.wantCounts(Running, 0, 4)
	f.end(0, match.XWon)
	f.end(0, match.XWon)
	f.wantPlaying("1-3")

	f.do(Leave{By: player(1), Player: "1"})
	f.do(Join{By: player(4)})
	f.wantCounts(Running, 5, 6)
	must.Equal(t, "the newcomer's wins by forfeit", f.standing(4).ForfeitWins, 2)
}
