package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

func entrant(n int) *match.Player {
	return &match.Player{ID: fmt.Sprint("e", n), Name: fmt.Sprint("name ", n)}
}

// doubleRoundRobin returns the setup of a tournament that px organizes, with a move timeout of one minute.
func doubleRoundRobin() tournament.Setup {
	return tournament.Setup{Name: "test", Organizer: *px, Settings: tournament.Settings{
		Rules: rules(time.Minute), Format: tournament.RoundRobin, GamesPerPairing: 2, Concurrency: 1,
	}}
}

func (s *server) newTournament(entrants int) match.ID {
	s.Helper()
	id, err := s.Director.Create(s.Context(), "", doubleRoundRobin())
	s.ok(err)
	for n := range entrants {
		s.ok(s.Director.Do(s.Context(), id, tournament.Join{By: entrant(n)}))
	}
	return id
}

func (s *server) startTournament(id match.ID) error {
	return s.Director.Do(s.Context(), id, tournament.Start{By: px, Round: 1})
}

func (s *server) view(id match.ID) *tournaments.View {
	s.Helper()
	synctest.Wait()
	view, err := s.Director.Get(s.Context(), id)
	s.ok(err)
	return view
}

func (s *server) gamesOf(id match.ID, unfinished bool) (games []*match.Snapshot) {
	s.Helper()
	listed, err := s.Director.Games(s.Context(), id, tournament.GameFilter{Unfinished: unfinished, Limit: 1000})
	s.ok(err)
	for _, game := range listed {
		if snapshot, err := s.Referee.Get(s.Context(), game.ID); err == nil {
			games = append(games, snapshot)
		}
	}
	return games
}

// resignAll resigns as X in each game in progress, except for the games of the given player.
// It ignores errors, because a later call retries those games.
func (s *server) resignAll(id match.ID, except *match.Player) {
	for _, game := range s.gamesOf(id, true) {
		if game.Seats.X.ID != except.ID && game.Seats.O.ID != except.ID {
			_, _ = s.Referee.Do(s.Context(), game.ID, match.Resign{By: game.Seats.X})
		}
	}
	time.Sleep(50 * time.Millisecond)
	synctest.Wait()
}

// wantPlayedOnce checks that a tournament is finished, that the store has exactly one game for each ordered pair of
// entrants, and that the standings match the results of those games.
func (s *server) wantPlayedOnce(id match.ID, entrants int) {
	s.Helper()
	pairs, wins := map[string]bool{}, map[string]int{}
	for _, game := range s.gamesOf(id, false) {
		pairs[game.Seats.X.ID+game.Seats.O.ID] = true
		wins[game.Seats.Holder(game.Result.Outcome.Winner()).ID]++
	}
	stored, err := s.store.Reader().ListGames(s.Context(), store.Page{Filter: store.AllGames, Limit: 1000})
	s.ok(err)
	pending, err := s.store.Reader().TournamentsWithResults(s.Context())
	s.ok(err)
	view, want := s.view(id), entrants*(entrants-1)
	must.Equal(s, "the number of distinct pairings", len(pairs), want)
	must.Equal(s, "the number of stored games", len(stored), want)
	must.Equal(s, "the number of finished games", view.Table.Summary.FinishedGames, want)
	must.Equal(s, "the status", view.Table.Summary.Status, tournament.Finished)
	must.Equal(s, "the tournaments with pending results", pending, nil)
	for _, standing := range view.Table.Standings {
		if standing.Wins != wins[standing.Player.ID] {
			s.Errorf("got standing %+v, want %d wins", standing, wins[standing.Player.ID])
		}
	}
}

func TestEachPairingIsPlayedOnceDespiteRacesAndLostReplies(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newTournament(6)
		r := rand.New(rand.NewPCG(1, 0))
		a.intercept(func(commit func()) error {
			time.Sleep(40 * time.Millisecond) // The delay lets the other server find work that is still in progress.
			roll := r.IntN(8)                 // With 0 the commit fails, and with 1 it succeeds but its reply is lost.
			if roll != 0 {
				commit()
			}
			if roll <= 1 {
				return errDisk
			}
			return nil
		})
		for a.startTournament(id) != nil || b.startTournament(id) != nil {
			time.Sleep(time.Millisecond)
		}
		for i := 0; i < 2000 && !a.view(id).Table.Summary.Status.Over(); i++ {
			[]*server{a, b}[i%2].resignAll(id, px)
		}
		b.wantPlayedOnce(id, 6)
	})
}

func TestTournamentSurvivesCrashAtAnyCommit(t *testing.T) {
	t.Parallel()
	for last := range int32(22) {
		withServer(t, func(s *server) {
			id := s.newTournament(3)
			var commits atomic.Int32
			s.intercept(func(commit func()) error {
				if commits.Add(1) > last {
					return errDisk
				}
				commit()
				return nil
			})
			_ = s.startTournament(id) // This fails if the simulated crash has already happened.
			for commits.Load() <= last {
				s.resignAll(id, px)
			}
			s.stop()
			s.commitHook.Store(nil)
			s.restartAfter(time.Hour)
			s.ok(s.startTournament(id))
			s.restartAfter(time.Hour)
			for range 50 {
				s.resignAll(id, px)
			}
			s.wantPlayedOnce(id, 3)
			for _, game := range s.gamesOf(id, false) {
				if game.Result.Reason != match.Resignation {
					s.Errorf("crash after commit %d: got result %+v, want a resignation", last, game.Result)
				}
			}
		})
	}
}

func TestAbsentEntrantDoesNotBlockOtherGames(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id, absent := s.newTournament(6), entrant(0)
		s.ok(s.startTournament(id))
		for range 20 {
			s.resignAll(id, absent)
		}
		if got := s.view(id).Table.Summary.FinishedGames; got != 4*3 {
			s.Fatalf("got %d finished games, want 12 among the four entrants who are not in the blocked game", got)
		}
		for !s.view(id).Table.Summary.Status.Over() {
			for _, game := range s.gamesOf(id, true) {
				if game.Seats.O.ID == absent.ID && game.MoveCount == 0 {
					s.do(game.ID, match.Move{By: game.Seats.X})
				}
			}
			s.resignAll(id, absent)
			time.Sleep(20 * time.Second)
		}
		s.wantPlayedOnce(id, 6)
		if last := s.view(id).Table.Standings[5]; last.Player != *absent || last.Losses != 10 {
			s.Errorf("got %+v in last place, want the absent entrant with 10 losses", last)
		}
	})
}

func TestDamagedGameIsNotScoredAndDamagedTournamentIsIsolated(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id, broken := s.newTournament(2), s.newTournament(2)
		s.ok(errors.Join(s.startTournament(id), s.startTournament(broken)))
		game := s.gamesOf(id, true)[0].ID
		s.stop()
		s.exec(fmt.Sprintf(`UPDATE events SET detail = '{' WHERE game = (SELECT seq FROM games WHERE public_id = '%s');
			UPDATE tournament_events SET detail = '{' WHERE tournament = '%s'`, game, broken))
		s.start()
		time.Sleep(4 * time.Minute)
		table := s.view(id).Table
		if table.Summary.Status != tournament.Finished ||
			table.Standings[0].Points != 1 || table.Standings[1].Points != 0 {
			s.Errorf("got %+v, want a finished tournament with 1 and 0 points", table)
		}
		_, err := s.Director.Get(s.Context(), broken)
		if !errors.Is(err, store.ErrDamaged) {
			s.Errorf("damaged tournament: got %v, want ErrDamaged", err)
		}
		must.Do(s.Players.DeleteByID(s.Context(), px.ID))(s)
		time.Sleep(time.Second)
		must.Equal(s, "the pending erasures", s.count(`SELECT count(*) FROM pending_erasures`), 0)
	})
}

func TestRetentionDeletesTournamentAndItsGamesTogether(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.retention = 10 * time.Second
		s := db.newServer()
		id := s.newTournament(2)
		s.ok(s.startTournament(id))
		s.resignAll(id, px)
		time.Sleep(50 * time.Second)
		s.resignAll(id, px)
		time.Sleep(9 * time.Second)
		s.wantPlayedOnce(id, 2)
		first := s.gamesOf(id, false)[0].ID
		time.Sleep(12 * time.Second)
		_, gameErr := s.Referee.Get(s.Context(), first)
		_, err := s.Director.Get(s.Context(), id)
		left := testenv.TablesContaining(s, s.store.Reader().DB, string(id))
		if !errors.Is(gameErr, games.ErrNotFound) || !errors.Is(err, tournaments.ErrNotFound) || left != nil {
			s.Errorf("got rows in %v and errors %v and %v, want no rows and ErrNotFound twice", left, gameErr, err)
		}
	})
}

func TestTournamentThatNeverStartsIsCanceled(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newTournament(2)
		time.Sleep(time.Minute)
		due, err := s.store.Reader().DueTournaments(s.Context(), time.Now().Add(89*24*time.Hour))
		if due != nil || err != nil {
			s.Errorf("after 89 days: got due tournaments %v (error %v), want none", due, err)
		}
		s.restartAfter(90 * 24 * time.Hour)
		time.Sleep(pollDelay)
		entered, err := s.store.Reader().IsActiveEntrant(s.Context(), entrant(0).ID)
		if status := s.view(id).Table.Summary.Status; status != tournament.Canceled || entered || err != nil {
			s.Errorf("got status %d and active entrant = %t (error %v), want canceled and false", status, entered, err)
		}
	})
}

func TestTournamentListIsCurrentWithoutReadingLogs(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		var want []*tournament.Summary
		for steps := range 10 {
			id := s.newTournament(3)
			if steps > 0 {
				s.ok(s.startTournament(id))
			}
			for range steps - 1 {
				s.resignAll(id, px)
			}
			want = slices.Insert(want, 0, &s.view(id).Table.Summary)
			time.Sleep(time.Millisecond)
		}
		s.stop()
		s.exec(`DELETE FROM tournament_events`)
		s.start()
		for _, player := range []string{px.ID, entrant(2).ID} {
			var got []*tournament.Summary
			for page := (store.TournamentPage{Player: player, Limit: 3}); got == nil || page.After.ID != ""; {
				some, next, err := s.store.Reader().ListTournaments(s.Context(), page)
				s.ok(err)
				got, page.After = append(got, some...), next
			}
			must.Equal(s, "the tournaments of "+player, got, want)
		}
		must.Equal(s, "the status of the oldest", want[9].Status, tournament.Open)
		must.Equal(s, "the status of the newest", want[0].Status, tournament.Finished)
	})
}

func TestConcurrentServersCannotExceedTournamentQuota(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		a.holdLock(time.Second) // Every request passes the quota check before any of them is stored.
		var rejected atomic.Int32
		var wg sync.WaitGroup
		for i := range 30 {
			wg.Go(func() {
				_, err := []*server{a, b}[i%2].Director.Create(a.Context(), "", doubleRoundRobin())
				if _, overQuota := errors.AsType[*tournaments.QuotaError](err); overQuota {
					rejected.Add(1)
				}
			})
		}
		wg.Wait()
		must.Equal(a, "the tournaments that are stored", a.count(`SELECT count(*) FROM tournaments`), 20)
		must.Equal(a, "the tournaments that were rejected", rejected.Load(), 10)
	})
}

func TestTournamentWatcherIsNotifiedOfChangesOnAnyServer(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newTournament(1)
		watcher := b.Director.Watch(id, 0)
		defer watcher.Close()
		// next makes a change after about a second, and returns the next view, which must arrive within limit.
		next := func(limit time.Duration, change func()) *tournaments.View {
			t.Helper()
			time.AfterFunc(time.Second+time.Millisecond, change)
			ctx, cancel := context.WithTimeout(b.Context(), time.Second+limit+time.Millisecond)
			defer cancel()
			return must.Do(watcher.Next(ctx))(t)
		}
		join := func(n int) func() {
			return func() { a.ok(a.Director.Do(a.Context(), id, tournament.Join{By: entrant(n)})) }
		}
		must.Do(watcher.Next(b.Context()))(t)
		must.Equal(t, "the entrants", len(next(250*time.Millisecond, join(1)).Table.Standings), 2)
		view := next(250*time.Millisecond, func() { b.Presence.Stay("e0", id) })
		must.Equal(t, "the present entrants", view.Present, map[string]bool{"e0": true})
		view = next(1250*time.Millisecond, func() { a.Presence.Stay("e1", id) })
		must.Equal(t, "the present entrants on both servers", view.Present, map[string]bool{"e0": true, "e1": true})
		a.dropHints.Store(true)
		must.Equal(t, "the entrants without hints", len(next(5250*time.Millisecond, join(2)).Table.Standings), 3)
		view = next(6*time.Second, a.crash)
		must.Equal(t, "the present entrants after a crash", view.Present, map[string]bool{"e0": true})
	})
}
