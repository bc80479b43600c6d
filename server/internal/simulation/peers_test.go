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

// withoutHints runs a test with two servers that receive no notifications from each other, so
// each server's cache is stale after the other server has written.
func withoutHints(t *testing.T, test func(a, b *server)) {
	withTwoServers(t, func(a, b *server) {
		a.dropHints.Store(true)
		test(a, b)
	})
}

func TestStaleCacheDoesNotAffectMoveValidation(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		b.do(id, moveNumber(1))
		a.do(id, moveNumber(2)) // According to this server's cache, it is not O's turn.
		b.wantError(id, match.Move{By: po, Cell: engine.Cell{Row: 2}}, engine.ErrOutOfTurn)
		b.do(id, moveNumber(3))
		if again := a.do(id, moveNumber(3)); again.Version != 4 || a.after(0, id).Version != 4 {
			a.Errorf("retry on the other server: got %+v, want version 4", again)
		}
	})
}

func TestOnlyOneOfTwoSimultaneousMovesIsStored(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		b.after(0, id)
		a.holdLock(time.Second) // Both servers validate their move before either one commits.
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
				s.Errorf("got errors %v and game %+v, want one stored move and one ErrStaleMove", results, game)
			}
		}
		a.do(id, match.Move{By: po, Cell: engine.Cell{Col: 1 - a.after(0, id).LastMove.Cell.Col}})
	})
}

func TestWatcherIsNotifiedOfMoveOnAnotherServer(t *testing.T) {
	t.Parallel()
	for dropHints, wait := range map[bool]time.Duration{false: 0, true: 5 * time.Second} {
		withTwoServers(t, func(a, b *server) {
			a.dropHints.Store(dropHints)
			id := a.newGame(time.Hour, 0)
			updates := b.follow(id, 0)
			moved := a.do(id, moveNumber(1))
			if seen := (<-updates).Game; seen.Version != 2 || time.Since(moved.Updated) != wait {
				a.Errorf("dropHints = %t: got version %d after %v, want version 2 after %v",
					dropHints, seen.Version, time.Since(moved.Updated), wait)
			}
		})
	}
}

func TestStaleCacheDoesNotCauseTimeout(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		time.Sleep(9 * time.Second)
		b.do(id, moveNumber(3))
		b.stop()
		time.Sleep(5 * time.Second)
		a.wantTimeoutIn(5*time.Second, id)
		if game := a.after(0, id); game.Version != 5 || game.Result.Outcome != match.XWon {
			a.Errorf("got %+v, want a win for X at version 5", game)
		}
	})
}

func TestWriteBasedOnLostHistoryIsRejected(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		id := a.newGame(time.Hour, 1)
		a.exec(`DELETE FROM events WHERE version = 2`)
		b.do(id, match.Move{By: px, Cell: engine.Cell{Row: 2}})
		// According to the first server's cache, the cell is empty and this move would be the next version.
		a.wantError(id, match.Move{By: po, Cell: engine.Cell{Row: 2}}, engine.ErrOccupied)
		a.do(id, match.Move{By: po})
		if game := b.after(0, id); game.Version != 3 {
			a.Errorf("got %+v, want version 3", game)
		}
	})
}

func TestRollingRestartDoesNotExtendDeadlines(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		a.restartAfter(4300 * time.Millisecond)
		b.restartAfter(4300 * time.Millisecond)
		a.wantTimeoutIn(1400*time.Millisecond, id)
	})
}

func TestBothServersAgreeOnDeadlineAfterOutage(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		original := a.after(3*time.Second, id).Deadline(nil)
		b.stop()
		a.restartAfter(time.Minute)
		time.Sleep(5 * time.Second)
		b.start()
		for _, s := range []*server{a, b} {
			if beat := <-s.follow(id, time.Hour); beat.Deadline.Sub(original) != time.Minute {
				s.Errorf("got a deadline extension of %v, want 1m", beat.Deadline.Sub(original))
			}
		}
		a.stop()
		b.wantTimeoutIn(2*time.Second, id)
	})
}

func TestFailureOfOneServerIsNotAnOutage(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(10*time.Second, 2)
		a.stop() // To the store, a disconnected or frozen server looks the same as a stopped one.
		b.wantTimeoutIn(10*time.Second, id)
	})
}

func TestWatchEndsWhenAheadOfStore(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 2)
		updates := s.follow(id, 0)
		s.exec(`DELETE FROM events WHERE version = 3`)
		s.wantError(id, moveNumber(3), match.ErrStaleMove)
		if update, open := <-updates; open {
			s.Errorf("got update %+v, want the watch to end", update)
		}
	})
}

func TestWatchEndsOnlyIfItSawLostHistory(t *testing.T) {
	t.Parallel()
	for movesSince := range 3 { // The new history is shorter than the lost one, equally long, or longer.
		withoutHints(t, func(a, b *server) {
			id := a.newGame(time.Hour, 1)
			a.after(time.Second, id)
			ahead := a.follow(id, 0)
			behind, err := a.Referee.Watch(a.Context(), id, games.WatchOptions{After: 1})
			a.ok(err)
			defer behind.Close()
			a.exec(`DELETE FROM events WHERE version = 2`)
			// The first of these moves differs from the lost move only in its time.
			for _, move := range []match.Move{{By: px}, moveNumber(2)}[:movesSince] {
				b.do(id, move)
			}
			if update, open := <-ahead; open {
				a.Errorf("after %d moves: got update %+v, want the watch to end", movesSince, update.Game)
			}
			retried := a.do(id, moveNumber(1))
			update, err := behind.Next(a.Context())
			if err != nil || update.Game != retried || !b.after(0, id).At(2).Updated.Equal(retried.Updated) {
				a.Errorf("after %d moves, a watcher that had not seen the lost move: got %+v (error %v), want %+v",
					movesSince, update.Game, err, retried)
			}
		})
	}
}

func TestTokenMissingFromStoreStopsWorking(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, _ *server) {
		registry := a.Players
		_, token := a.signUp("ada")
		a.exec(`DELETE FROM tokens`)
		time.Sleep(5 * time.Second)
		_, err := registry.Authenticate(a.Context(), token, true)
		if !errors.Is(err, players.ErrInvalidToken) || registry.LastOwner(token) != nil {
			a.Errorf("got %v, want ErrInvalidToken and no cached owner", err)
		}
	})
}

func TestMoveOnAnotherServerArrivesWithoutStoreRead(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 0)
		updates := b.follow(id, 0)
		// This trigger changes each stored move, so a server that read the log would report the wrong move.
		a.exec(`CREATE TRIGGER mislead AFTER INSERT ON events BEGIN
			UPDATE events SET cell_row = 2 WHERE game = new.game AND version = new.version; END`)
		for n := 1; n <= 3; n++ {
			time.Sleep(time.Second)
			made, seen := a.do(id, moveNumber(n)), (<-updates).Game
			must.Equal(t, "the move", seen.LastMove, made.LastMove)
			must.Equal(t, "the update time", seen.Updated, made.Updated)
			must.Equal(t, "the times of the moves", seen.Times(), made.Times())
		}
	})
}

func TestMoveFromHintIsNotAppliedToDifferentHistory(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		id := a.newGame(time.Hour, 1)
		hold := b.Referee.Hold(id)
		defer hold.Release()
		must.Do(hold.Current(b.Context()))(t)
		a.exec(`DELETE FROM events WHERE version = 2`)
		a.restartAfter(0)
		replacement := a.do(id, match.Move{By: px, Cell: engine.Cell{Row: 2}})
		a.dropHints.Store(false)
		a.do(id, moveNumber(2))
		must.Equal(t, "the first move", must.Do(hold.AtLeast(b.Context(), 3))(t).Move(0), replacement.LastMove)
	})
}
