package tournament

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// newLadder starts an empty ladder, and then adds the given number of entrants. None of them is connected.
func newLadder(t testing.TB, s Settings, entrants int, roster ...RosterEntry) *fixture {
	s.Format, s.LateEntry = Ladder, true
	if s.PairingInterval == 0 {
		s.PairingInterval = time.Minute
	}
	f := newFixture(t, s, 0, roster...)
	f.start()
	for n := range entrants {
		f.do(Join{By: player(n + 1)})
	}
	return f
}

func (f *fixture) connect(players ...int) {
	for _, n := range players {
		f.connected[player(n).ID] = true
	}
	f.advance()
}

func (f *fixture) wait(d time.Duration) {
	f.now = f.now.Add(d)
	f.advance()
}

// loseOnTime ends the oldest game in progress with a timeout of player n.
func (f *fixture) loseOnTime(n int) {
	outcome := match.XWon
	if x, _ := f.sides(f.playing[0]); x == n {
		outcome = match.OWon
	}
	f.endBy(0, outcome, match.Timeout)
}

func TestLadderPairsOnlyEntrantsWhoAreConnectedAndNotPaused(t *testing.T) {
	f := newLadder(t, Settings{GamesPerPairing: 2}, 4)
	f.do(Pause{By: player(2), Player: "2", Paused: true})
	f.connect(1, 2)
	f.wantPlaying()
	f.connect(3)
	f.wantPlaying("1-3")
	f.end(0, match.XWon)
	f.wantPlaying("3-1")
	f.wantCounts(Running, 1, 2)

	delete(f.connected, "3")
	f.end(0, match.OWon)
	f.wantPlaying()
	f.do(Pause{By: player(2), Player: "2"})
	f.wantPlaying("2-1")
	f.do(Pause{By: player(2), Player: "2", Paused: true})
	f.end(0, match.Drawn)
	f.wantPlaying()
	f.connect(4)
	f.wantPlaying("1-4") // Entrant 1 has played O more often, and does not wait for the rest of the earlier pairing.
}

func TestLadderRanksByRating(t *testing.T) {
	f := newLadder(t, Settings{}, 3)
	f.do(Pause{By: player(1), Player: "1", Paused: true})
	f.connect(2, 3)
	clear(f.connected)
	f.end(0, match.OWon)
	var got []string
	for _, s := range f.Results().Standings() {
		got = append(got, fmt.Sprintf("%d: %s %.2f %.2f %v", s.Rank, s.Player.ID, s.Ladder.Rating, s.Ladder.Deviation,
			s.Ladder.Provisional))
	}
	must.Equal(t, "the standings", got,
		[]string{"1: 3 1662.21 290.23 true", "2: 1 1500.00 350.00 true", "3: 2 1337.79 290.23 true"})
}

func TestComputerLevelsStartInOrder(t *testing.T) {
	var got []string
	computers := []bot.Level{bot.Medium, bot.Easy, bot.Expert, bot.Hard}
	for _, s := range newLadder(t, Settings{Computers: computers}, 0).Results().Standings() {
		got = append(got, fmt.Sprint(s.Player.Computer, " ", s.Ladder.Rating))
	}
	must.Equal(t, "the standings", got, []string{"expert 2100", "hard 1800", "medium 1500", "easy 1200"})
}

func TestLadderRatesGamesOfOneEventInTurn(t *testing.T) {
	settings := Settings{GamesPerPairing: 3, Concurrency: 3}
	together, apart := newLadder(t, settings, 2), newLadder(t, settings, 2)
	outcomes := []match.Outcome{match.XWon, match.Canceled, match.Drawn}
	var results []Result
	for _, f := range []*fixture{together, apart} {
		f.connect(1, 2)
		clear(f.connected)
	}
	for i, outcome := range outcomes {
		results = append([]Result{{Game: together.playing[i], Outcome: outcome, Reason: match.Line}}, results...)
		apart.end(0, outcome)
	}
	together.apply(together.EndGames(results, together.now))
	must.Equal(t, "the standings", together.Results().Standings(), apart.Results().Standings())
	must.Equal(t, "the rated games", must.Do(together.RatingOf("1"))(t).Games, 2)
}

func TestLadderAllowsTenPairingsAndThenOneInEachInterval(t *testing.T) {
	f := newLadder(t, Settings{GamesPerPairing: 2}, 2)
	played := func() int {
		before := f.finished
		f.playOut(lowerWins)
		return f.finished - before
	}
	f.connect(1, 2)
	must.Equal(t, "the games at first", played(), 20)
	must.Equal(t, "the next interval", f.NextInterval(f.now), epoch.Add(time.Minute))
	f.wait(time.Minute - time.Microsecond)
	must.Equal(t, "the games before the next interval", played(), 0)
	f.wait(time.Microsecond)
	must.Equal(t, "the games in the next interval", played(), 2)
	f.wait(time.Hour)
	must.Equal(t, "the games after an hour", played(), 20)
}

func TestLadderComputerIsAlwaysAvailableButNeverPlaysItself(t *testing.T) {
	f := newLadder(t, Settings{Computers: []bot.Level{bot.Easy, bot.Hard}}, 1)
	f.wantPlaying()
	f.connect(1)
	for range 30 {
		f.wait(time.Minute)
		if x, o := f.sides(f.playing[0]); len(f.playing) != 1 || x+o != 1 {
			t.Fatalf("got %d games, of which the first is %d-%d, want one game of entrant 1", len(f.playing), x, o)
		}
		f.loseOnTime(0)
	}
	must.Equal(t, "the entrant's extra games as X", f.entrant("1").ladder.ExtraXGames, 1)

	f.computerLimit = 0
	f.playOut(lowerWins)
	f.wait(time.Hour)
	f.wantPlaying()
	f.computerLimit = 1
	f.advance()
	must.Equal(t, "the games within the quota", len(f.playing), 1)
}

func TestEntrantDoesNotWaitForAComputerThatHasNoRoom(t *testing.T) {
	f := newLadder(t, Settings{GamesPerPairing: 2, Computers: []bot.Level{bot.Easy}}, 2)
	f.connect(1)
	f.computerLimit = 0
	f.connect(2)
	f.end(0, match.XWon)
	f.wantPlaying("2-1")
}

func TestLadderPausesAfterThreeTimeoutsInARow(t *testing.T) {
	f := newLadder(t, Settings{}, 2)
	wantPaused := func(paused, forTimeouts bool) {
		t.Helper()
		s := f.standing(2)
		must.Equal(t, "paused", s.Paused, paused)
		must.Equal(t, "paused for timeouts", s.Ladder.PausedForTimeouts, forTimeouts)
	}
	timeOut := func(games int) {
		for range games {
			f.wait(time.Minute)
			f.loseOnTime(2)
		}
	}
	f.connect(1, 2)
	timeOut(2)
	f.end(0, match.Drawn)
	timeOut(2)
	wantPaused(false, false)
	timeOut(1)
	wantPaused(true, true)
	f.wantPlaying()
	must.Equal(t, "the timeouts", f.standing(2).LossCauses, LossCauses{Timeouts: 5})

	for _, comeBack := range []Command{Reconnect{Player: "2"}, Pause{By: player(2), Player: "2"}} {
		f.do(comeBack)
		timeOut(2)
		wantPaused(false, false)
		timeOut(1)
		wantPaused(true, true)
	}
	f.do(Pause{By: organizer, Player: "2", Paused: true})
	f.do(Reconnect{Player: "2"})
	wantPaused(true, false)
}

func TestLadderStopsPairingTwoEntrantsWhoBothTimeOut(t *testing.T) {
	f := newLadder(t, Settings{GamesPerPairing: 2}, 2)
	f.connect(1, 2)
	for len(f.playing) > 0 {
		f.endBy(0, match.OWon, match.Timeout)
	}
	f.wantCounts(Running, 5, 5)
}

func TestLadderTakesBackAnEntrantWhoLeft(t *testing.T) {
	roster := []RosterEntry{{Name: "Ada", Code: match.NewID()}, {Name: "Bo", Code: match.NewID()}}
	for _, roster := range [][]RosterEntry{nil, roster} {
		f := newLadder(t, Settings{}, 0, roster...)
		for n := 1; n <= 2; n++ {
			join := Join{By: player(n)}
			if roster != nil {
				join.Code = string(roster[n-1].Code)
			}
			f.do(join)
		}
		f.connect(1, 2)
		f.do(Leave{By: player(1), Player: "1"})
		must.Equal(t, "the games to end", f.GamesToEnd(9),
			map[match.ID]match.Command{f.playing[0]: match.Withdraw{By: &match.Player{ID: "1"}}})
		f.endBy(0, match.OWon, match.Withdrawal)
		f.wantPlaying()

		want := f.standing(1)
		f.do(Join{By: player(1)})
		want.Withdrawn, want.Game, want.GamePlayer = false, f.playing[0], "1"
		must.Equal(t, "the standing after the return", f.standing(1), want)

		f.do(Leave{By: organizer, Player: "1"})
		if _, err := (Join{By: player(1)}).Decide(f.Tournament); !errors.Is(err, ErrEntriesClosed) {
			t.Errorf("joining after a removal: got %v, want ErrEntriesClosed", err)
		}
	}
}

func TestLadderRunsUntilItIsEnded(t *testing.T) {
	for _, c := range []struct {
		end  Command
		want Status
	}{{Finish{By: organizer}, Finished}, {Erase{Player: organizer.ID}, Finished}, {Cancel{By: organizer}, Canceled}} {
		f := newLadder(t, Settings{GamesPerPairing: 2}, 2)
		f.wait(10 * 365 * 24 * time.Hour)
		f.connect(1, 2)
		f.do(c.end)
		f.wantCounts(Running, 0, 1)
		f.end(0, match.XWon)
		f.wantCounts(c.want, 1, 1)
		must.Equal(t, "the early finish", f.Progress().EarlyFinish, 0)
	}
}

func TestLadderRejectsRulingsAndRounds(t *testing.T) {
	f := newLadder(t, Settings{}, 2)
	f.connect(1, 2)
	game := f.playing[0]
	f.end(0, match.XWon)
	if _, err := (SetResult{By: organizer, Game: game}).Decide(f.Tournament); !errors.Is(err, ErrWrongFormat) {
		t.Errorf("a ruling: got %v, want ErrWrongFormat", err)
	}
	_, err := Start{By: organizer, Round: 2}.Decide(f.Tournament)
	must.Equal(t, "the error for round 2", fmt.Sprint(err), "cannot start round 2: a ladder has no rounds")
}

func TestLadderGivesEachPairingTheNextOpening(t *testing.T) {
	openings := [][]engine.Cell{{{Row: 0}}, {{Row: 1}}, {{Row: 2}}}
	f := newLadder(t, Settings{GamesPerPairing: 4, Openings: openings}, 2)
	f.connect(1, 2)
	var got []int
	for range 12 {
		got = append(got, f.setups[f.playing[0]].Opening[0].Row)
		f.end(0, match.Drawn)
	}
	must.Equal(t, "the openings", got, []int{0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 0, 0})
}

func TestAbsenceMakesARatingProvisionalAgain(t *testing.T) {
	f := newLadder(t, Settings{}, 2)
	f.connect(1, 2)
	for range 50 {
		f.wait(time.Minute)
		f.end(0, match.Drawn)
	}
	must.Equal(t, "the deviation after 50 games", f.standing(1).Ladder.Deviation, minDeviation)
	must.Equal(t, "provisional after 50 games", f.standing(1).Ladder.Provisional, false)
	f.wait(365 * 24 * time.Hour)
	f.end(0, match.Drawn)
	must.Equal(t, "provisional after a year", f.standing(1).Ladder.Provisional, true)
}
