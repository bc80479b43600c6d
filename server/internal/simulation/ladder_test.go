package simulation

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// newLadder starts a ladder with one game in each pairing, and then adds the given number of entrants.
func (s *server) newLadder(interval time.Duration, entrants int) match.ID {
	s.Helper()
	setup := doubleRoundRobin()
	setup.Settings.Format, setup.Settings.LateEntry = tournament.Ladder, true
	setup.Settings.GamesPerPairing, setup.Settings.PairingInterval = 1, interval
	id, err := s.Director.Create(s.Context(), "", setup)
	s.ok(err)
	s.ok(s.startTournament(id))
	for n := range entrants {
		s.ok(s.Director.Do(s.Context(), id, tournament.Join{By: entrant(n)}))
	}
	return id
}

// connect does for entrant n what opening a Play stream does.
func (s *server) connect(n int) (disconnect func()) {
	disconnect = s.Presence.Stay(entrant(n).ID, presence.Everywhere)
	s.ok(s.Director.Connect(s.Context(), entrant(n).ID, presence.Everywhere))
	synctest.Wait()
	return disconnect
}

// playLadder resigns the games of a ladder until the given number of them have finished.
func (s *server) playLadder(id match.ID, finished int) {
	for s.view(id).Table.Summary.FinishedGames < finished {
		s.resignAll(id, px)
	}
}

func (s *server) wantGames(id match.ID, finished, started int) {
	s.Helper()
	summary := s.view(id).Table.Summary
	must.Equal(s, "the finished and started games", [2]int{summary.FinishedGames, summary.GameCount},
		[2]int{finished, started})
}

func TestLadderDoesNotPairAnEntrantWhoHasJustDisconnected(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(time.Minute, 2)
		s.connect(0)
		disconnect := s.connect(1)
		s.wantGames(id, 0, 1)
		disconnect()
		s.resignAll(id, px)
		time.Sleep(time.Minute)
		s.wantGames(id, 1, 1)
		s.connect(1)
		s.wantGames(id, 1, 2)
	})
}

func TestLadderPairsAgainWhenTheIntervalHasPassed(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		created := time.Now()
		id := s.newLadder(time.Minute, 2)
		s.connect(0)
		s.connect(1)
		s.playLadder(id, 10)
		time.Sleep(time.Until(created.Add(time.Minute - time.Millisecond)))
		s.wantGames(id, 10, 10)
		time.Sleep(time.Millisecond)
		s.wantGames(id, 10, 11)
	})
}

func TestLadderPairsEntrantsOnDifferentServers(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newLadder(time.Minute, 2)
		time.Sleep(time.Minute)
		a.connect(0)
		disconnect := b.connect(1)
		time.Sleep(2 * time.Second)
		a.wantGames(id, 0, 1)

		disconnect()
		time.Sleep(time.Second) // The entrant still lingers on the other server.
		a.resignAll(id, px)
		time.Sleep(time.Minute)
		b.wantGames(id, 1, 1)

		b.connect(2)
		a.ok(a.Director.Do(a.Context(), id, tournament.Join{By: entrant(2)}))
		time.Sleep(100 * time.Millisecond) // The first server cannot know yet that the new entrant is connected.
		a.wantGames(id, 1, 2)
	})
}

func TestLadderContinuesAfterAnOutage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(time.Minute, 2)
		s.connect(0)
		s.connect(1)
		s.playLadder(id, 10)
		time.Sleep(10 * time.Second)
		s.intercept(func(func()) error { return errDisk })
		time.Sleep(2 * time.Minute)
		s.commitHook.Store(nil)
		time.Sleep(2 * time.Second)
		s.wantGames(id, 10, 11)
	})
}

func TestTimeoutsPauseAnEntrantUntilTheyComeBack(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(time.Minute, 2)
		visit := func() (leave func()) { return must.Do(s.Director.Visit(s.Context(), id, entrant(0).ID))(t) }
		wantPaused := func(want bool) {
			t.Helper()
			for _, standing := range s.view(id).Table.Standings {
				if standing.Player.ID == entrant(0).ID {
					must.Equal(t, "paused for timeouts", standing.Ladder.PausedForTimeouts, want)
				}
			}
		}
		timeOutThreeTimes := func() {
			for range 3 {
				wantPaused(false)
				if game := s.gamesOf(id, true)[0]; game.Seats.O.ID == entrant(0).ID {
					s.do(game.ID, match.Move{By: game.Seats.X, Number: 1})
				}
				time.Sleep(time.Minute + pollDelay)
			}
			wantPaused(true)
		}
		s.connect(1)
		leave := visit()
		synctest.Wait()
		timeOutThreeTimes()

		leave()
		leave = visit() // A page that opens a new stream at once has not been absent.
		wantPaused(true)
		leave()
		time.Sleep(time.Minute)
		visit()
		timeOutThreeTimes()

		s.connect(0)
		wantPaused(false)
		s.wantGames(id, 6, 7)
	})
}

func TestLadderRestartsFromItsSnapshot(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(tournament.MinPairingInterval, 3)
		s.connect(0)
		s.connect(1)
		s.playLadder(id, 140)
		want := s.view(id).Table
		wantSameAfterRestart := func(why string) {
			s.restartAfter(time.Second)
			must.Equal(t, "the standings "+why, s.view(id).Table.Standings, want.Standings)
		}
		s.exec(`CREATE TABLE saved AS SELECT * FROM ladders`)
		for _, damage := range []string{
			`snapshot = 'x'`, `snapshot = '{"version": 256, "codes": ["a"]}'`, `tag = tag + 1`, `version = 9999`,
		} {
			s.exec(`UPDATE ladders SET ` + damage)
			wantSameAfterRestart("after setting " + damage)
			s.exec(`REPLACE INTO ladders SELECT * FROM saved`)
		}
		s.exec(`UPDATE tournament_events SET detail = 'x' WHERE version BETWEEN 2 AND 255`)
		wantSameAfterRestart("when the events before the snapshot are unreadable")
	})
}

func TestRatingHistoryStaysShortAndEndsWithTheCurrentRating(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(tournament.MinPairingInterval, 2)
		s.connect(0)
		s.connect(1)
		for _, c := range []struct{ games, points, step int }{{0, 0, 1}, {128, 128, 1}, {129, 65, 2}, {259, 65, 4}} {
			s.playLadder(id, c.games)
			standing := s.view(id).Table.Standings[0]
			history := must.Do(s.Director.RatingHistory(s.Context(), id, standing.Player.ID))(t)
			must.Equal(t, fmt.Sprint("the points after ", c.games, " games"), len(history), c.points)
			for i, point := range history {
				must.Equal(t, "the games at a point", point.Games, min((i+1)*c.step, c.games))
				if point.Games == c.games {
					must.Equal(t, "the last point", point.Glicko, standing.Ladder.Glicko)
				}
			}
		}
	})
}

func TestRetentionDeletesLadderGamesButKeepsRatings(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.retention = 10 * time.Second
		s := db.newServer()
		id := s.newLadder(time.Minute, 2)
		s.connect(0)
		s.connect(1)
		s.playLadder(id, 3)
		before, first := s.view(id).Table.Standings, s.gamesOf(id, false)[0].ID
		time.Sleep(21 * time.Second)
		s.restartAfter(time.Second)

		if _, err := s.Referee.Get(s.Context(), first); !errors.Is(err, games.ErrNotFound) {
			t.Errorf("the first game: got %v, want ErrNotFound", err)
		}
		must.Equal(t, "the stored games", s.count(`SELECT count(*) FROM games`), 1)
		must.Equal(t, "the listed games", s.count(`SELECT count(*) FROM ladder_games`), 1)
		must.Equal(t, "the standings", s.view(id).Table.Standings, before)
		must.Equal(t, "the history", len(must.Do(s.Director.RatingHistory(s.Context(), id, entrant(0).ID))(t)), 3)

		s.ok(s.Director.Do(s.Context(), id, tournament.Cancel{By: px}))
		time.Sleep(21 * time.Second)
		must.Equal(t, "the tables with the ladder", testenv.TablesContaining(s, s.store.Reader().DB, string(id)), nil)
	})
}

func TestOnlyUnfinishedLadderGamesCountAgainstQuotas(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newLadder(time.Minute, 6)
		createWithGames := func(games int) (match.ID, error) {
			setup := doubleRoundRobin()
			setup.Settings.GamesPerPairing = games
			setup.Roster = []tournament.RosterEntry{{Name: "a"}, {Name: "b"}}
			return s.Director.Create(s.Context(), "", setup)
		}
		other := must.Do(createWithGames(1998))(t)
		for n := range 6 {
			s.connect(n)
		}
		s.wantGames(id, 0, 2)
		s.playLadder(id, 6)
		time.Sleep(time.Second)
		s.wantGames(id, 6, 8)
		if _, err := createWithGames(1); !errors.As(err, new(*tournaments.QuotaError)) {
			t.Errorf("creating one more game: got %v, want a QuotaError", err)
		}

		s.ok(s.Director.Do(s.Context(), other, tournament.Cancel{By: px}))
		time.Sleep(time.Second)
		s.wantGames(id, 6, 9)
		usage := must.Do(s.DB.OtherUsage(s.Context(), px.ID, other))(t)
		must.Equal(t, "the ladder's usage", usage, store.Usage{Tournaments: 1, Games: 3})
	})
}
