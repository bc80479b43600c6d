package simulation

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/players"
)

// withDeafServers runs two servers that hear nothing of each other, so that
// each one's cache is stale after the other has written.
func withDeafServers(t *testing.T, test func(a, b *server)) {
	withTwoServers(t, func(a, b *server) {
		a.deaf.Store(true)
		test(a, b)
	})
}

func TestAStaleCacheNeitherRefusesNorAccepts(t *testing.T) {
	t.Parallel()
	withDeafServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		b.do(id, moveNumber(1))
		a.do(id, moveNumber(2)) // By its cache it is not O's turn.
		b.wantRefusal(id, match.Move{By: po, Cell: engine.Cell{Row: 2}}, engine.ErrOutOfTurn)
		b.do(id, moveNumber(3))
		if again := a.do(id, moveNumber(3)); again.Version != 4 || a.after(0, id).Version != 4 {
			a.Errorf("a repeat on the other server got %+v", again)
		}
	})
}

func TestOfTwoRivalMovesInOneInstantOneIsStored(t *testing.T) {
	t.Parallel()
	withDeafServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		b.after(0, id)
		a.holdLock(time.Second) // Both decide before either commits.
		var results [2]error
		var wg sync.WaitGroup
		for i, s := range []*server{a, b} {
			wg.Go(func() {
				_, results[i] = s.Referee.Do(s.Context(), id, match.Move{By: px, Cell: engine.Cell{Col: i}, Number: 1})
			})
		}
		wg.Wait()
		for _, s := range []*server{a, b} {
			game := s.after(0, id)
			winner := game.LastMove.Cell.Col
			if game.Version != 2 || results[winner] != nil || !errors.Is(results[1-winner], match.ErrStaleMove) {
				s.Errorf("the calls came to %v, and the game to %+v", results, game)
			}
		}
		a.do(id, match.Move{By: po, Cell: engine.Cell{Col: 1 - a.after(0, id).LastMove.Cell.Col}})
	})
}

func TestAWatcherHearsOfAnotherServersMove(t *testing.T) {
	t.Parallel()
	for deaf, wait := range map[bool]time.Duration{false: 0, true: 5 * time.Second} {
		withTwoServers(t, func(a, b *server) {
			a.deaf.Store(deaf)
			id := a.newGame(time.Hour, 0)
			updates := b.follow(id, 0)
			moved := a.do(id, moveNumber(1))
			if seen := (<-updates).Game; seen.Version != 2 || time.Since(moved.Updated) != wait {
				a.Errorf("deaf is %v: version %d came after %v", deaf, seen.Version, time.Since(moved.Updated))
			}
		})
	}
}

func TestAStaleCacheTimesNobodyOut(t *testing.T) {
	t.Parallel()
	withDeafServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		time.Sleep(9 * time.Second)
		b.do(id, moveNumber(3))
		b.stop()
		time.Sleep(5 * time.Second)
		a.wantTimeoutIn(5*time.Second, id)
		if game := a.after(0, id); game.Version != 5 || game.Result.Outcome != match.XWon {
			a.Errorf("the game came to %+v", game)
		}
	})
}

func TestACacheOfALostHistoryCannotWrite(t *testing.T) {
	t.Parallel()
	withDeafServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 1)
		a.exec(`DELETE FROM events WHERE version = 2`)
		b.do(id, match.Move{By: px, Cell: engine.Cell{Row: 2}})
		// By the first server's cache the cell is free, and this is the next version.
		a.wantRefusal(id, match.Move{By: po, Cell: engine.Cell{Row: 2}}, engine.ErrOccupied)
		a.do(id, match.Move{By: po})
		if game := b.after(0, id); game.Version != 3 {
			a.Errorf("the game came to %+v", game)
		}
	})
}

func TestRestartingOneOfTwoServersGivesNoTime(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		a.restartAfter(4300 * time.Millisecond)
		b.restartAfter(4300 * time.Millisecond)
		a.wantTimeoutIn(1400*time.Millisecond, id)
	})
}

func TestAfterAWholeOutageBothServersAgree(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		stated := a.after(3*time.Second, id).Deadline(nil)
		b.stop()
		a.restartAfter(time.Minute)
		time.Sleep(5 * time.Second)
		b.start()
		for _, s := range []*server{a, b} {
			if beat := <-s.follow(id, time.Hour); beat.Deadline.Sub(stated) != time.Minute {
				s.Errorf("a minute's outage moved the deadline by %v", beat.Deadline.Sub(stated))
			}
		}
		a.stop()
		b.wantTimeoutIn(2*time.Second, id)
	})
}

func TestOneServersTroubleIsNoOutage(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		a.stop() // To the store, one that is cut off or frozen is the same.
		b.wantTimeoutIn(10*time.Second, id)
	})
}

func TestAWatcherAheadOfTheStoreIsNotLeftWaiting(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 2)
		updates := s.follow(id, 0)
		s.exec(`DELETE FROM events WHERE version = 3`)
		s.wantRefusal(id, moveNumber(3), match.ErrStaleMove)
		if update, open := <-updates; open {
			s.Errorf("it got %+v", update)
		}
	})
}

func TestAWatcherOfALostHistoryIsTold(t *testing.T) {
	t.Parallel()
	for movesSince := range 3 { // The other history is shorter, as long, or longer.
		withDeafServers(t, func(a, b *server) {
			id := a.newGame(time.Hour, 1)
			a.after(time.Second, id)
			ahead := a.follow(id, 0)
			behind, err := a.Referee.Watch(a.Context(), id, games.WatchOptions{After: 1})
			a.ok(err)
			defer behind.Close()
			a.exec(`DELETE FROM events WHERE version = 2`)
			for _, move := range []match.Move{{By: px}, moveNumber(2)}[:movesSince] { // Only its time tells the first from the lost one.
				b.do(id, move)
			}
			if update, open := <-ahead; open {
				a.Errorf("after %d moves it went on with %+v", movesSince, update.Game)
			}
			repeated := a.do(id, moveNumber(1))
			if update, err := behind.Next(a.Context()); err != nil || update.Game != repeated || !b.after(0, id).At(2).Updated.Equal(repeated.Updated) {
				a.Errorf("after %d moves, a watcher who had not seen the lost one got %+v, %v", movesSince, update.Game, err)
			}
		})
	}
}

func TestATokenThatTheStoreHasLostStopsWorking(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, _ *server) {
		registry := a.Players
		_, token, err := registry.Create("ada")
		a.ok(err)
		a.exec(`DELETE FROM tokens`)
		time.Sleep(5 * time.Second)
		if _, err := registry.Authenticate(a.Context(), token, true); !errors.Is(err, players.ErrInvalidToken) || registry.LastOwner(token) != nil {
			a.Errorf("got %v", err)
		}
	})
}

func TestAnotherServersMoveArrivesWithoutARead(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		updates := b.follow(id, 0)
		// From now on a read of the log would find another move than the one that was made.
		a.exec(`CREATE TRIGGER mislead AFTER INSERT ON events BEGIN
			UPDATE events SET cell_row = 2 WHERE game = new.game AND version = new.version; END`)
		for n := 1; n <= 3; n++ {
			time.Sleep(time.Second)
			made, seen := a.do(id, moveNumber(n)), (<-updates).Game
			must.Equal(t, "the move", seen.LastMove, made.LastMove)
			must.Equal(t, "its time", seen.Updated, made.Updated)
			must.Equal(t, "the times of the moves", seen.Times(), made.Times())
		}
	})
}

func TestAnAnnouncedMoveIsNotAppliedToAnotherHistory(t *testing.T) {
	t.Parallel()
	withDeafServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 1)
		hold := b.Referee.Hold(id)
		defer hold.Release()
		must.Do(hold.Current(b.Context()))(t)
		a.exec(`DELETE FROM events WHERE version = 2`)
		a.restartAfter(0)
		replacement := a.do(id, match.Move{By: px, Cell: engine.Cell{Row: 2}})
		a.deaf.Store(false)
		a.do(id, moveNumber(2))
		must.Equal(t, "the first move", must.Do(hold.AtLeast(b.Context(), 3))(t).Move(0), replacement.LastMove)
	})
}
