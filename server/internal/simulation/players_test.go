package simulation

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func (s *server) signUp(name string) (*match.Player, string) {
	s.Helper()
	credentials := players.RandomCredentials()
	p, _, err := s.Players.Create(s.Context(), name, credentials)
	s.ok(err)
	return p, credentials.Token
}

func (s *server) create(by *match.Player, seats match.Seats) (*match.Snapshot, error) {
	return s.Lobby.Create(s.Context(), by, "", match.Setup{Rules: rules(time.Hour), Seats: seats})
}

// wantErased checks that no table contains a name, and that no erasure is pending.
func (db *database) wantErased(name string) {
	db.Helper()
	must.Equal(db, "the tables that contain "+name, testenv.TablesContaining(db, db.store.Reader().DB, name), nil)
	must.Equal(db, "the pending erasures", db.count(`SELECT count(*) FROM pending_erasures`), 0)
}

func TestRevokedTokenEndsCallsOnOtherServersWithinFiveSeconds(t *testing.T) {
	t.Parallel()
	for delay := time.Duration(0); delay < 5*time.Second; delay += 300 * time.Millisecond {
		withTwoServers(t, func(a, b *server) {
			_, old := b.signUp("ada")
			next, err := a.Players.ReplaceToken(a.Context(), old)
			a.ok(err)
			_, err = a.Players.Authenticate(a.Context(), next, false)
			a.ok(err)

			time.Sleep(delay)
			call, end := context.WithCancelCause(b.Context())
			if _, err := b.Players.Bind(call, old, end); err != nil {
				end(err)
			}
			time.Sleep(5*time.Second - delay)
			if cause := context.Cause(call); !errors.Is(cause, players.ErrInvalidToken) {
				b.Errorf("call that began %v after its token was revoked: got %v, want ErrInvalidToken", delay, cause)
			}
		})
	}
}

func TestDeletionEndsCallsEvenIfCommitReplyIsLost(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		_, token := s.signUp("ada")
		call, end := context.WithCancelCause(s.Context())
		_, err := s.Players.Bind(call, token, end)
		s.ok(err)
		s.intercept(func(commit func()) error {
			commit()
			return errDisk
		})
		if err := s.Players.DeleteByToken(s.Context(), token); !errors.Is(err, errDisk) {
			s.Fatalf("deleting the player: got %v, want %v", err, errDisk)
		}
		s.commitHook.Store(nil)
		time.Sleep(5 * time.Second)
		if _, err := s.Players.Authenticate(s.Context(), token, true); err == nil || call.Err() == nil {
			s.Errorf("got %v from Authenticate and %v from the open call, want two errors", err, call.Err())
		}
	})
}

func TestServerUnawareOfDeletionCannotStoreName(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		deleted, token := a.signUp("Zebedee")
		open, err := b.create(px, match.Seats{X: px})
		b.ok(err)
		played, err := b.create(deleted, match.Seats{X: deleted, O: po})
		b.ok(err)
		found := b.findMatch(b.Context(), deleted, "", rules(time.Minute))
		a.ok(a.Players.DeleteByToken(a.Context(), token))
		time.Sleep(time.Second)

		if _, err := b.create(deleted, match.Seats{O: deleted}); !errors.Is(err, store.ErrPlayerDeleted) {
			b.Errorf("creating a game: got %v, want ErrPlayerDeleted", err)
		}
		b.wantError(open.ID, match.Join{By: deleted}, store.ErrPlayerDeleted)
		b.wantError(played.ID, match.OfferRematch{By: deleted, Next: match.NewID()}, store.ErrPlayerDeleted)
		first := a.findMatch(a.Context(), px, "", rules(time.Minute))
		second := a.findMatch(a.Context(), po, "", rules(time.Minute))
		if (<-first).ID != (<-second).ID || len(found) > 0 {
			a.Error("the deleted player was paired")
		}
		a.wantErased("Zebedee")
	})
}

func TestErasureCompletesDespiteCrashesAndDamage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		deleted, token := s.signUp("Zebedee")
		var ids []match.ID
		for range 300 {
			game, err := s.create(deleted, match.Seats{X: po, O: deleted})
			s.ok(err)
			ids = append(ids, game.ID)
		}
		s.exec(`UPDATE events SET detail = substr(detail, 1, length(detail) - 3) WHERE game = 1`)
		s.exec(`UPDATE events SET detail = json_set(detail, '$.setup.novelty', 9007199254740993) WHERE game = 2`)
		s.restartAfter(0)
		s.ok(s.Players.DeleteByToken(s.Context(), token))
		for range 10 {
			commits := 0
			s.intercept(func(commit func()) error {
				commits++
				if commits > 3 {
					return errDisk
				}
				commit()
				return nil
			})
			time.Sleep(time.Second)
			s.commitHook.Store(nil)
			s.restartAfter(0)
		}
		time.Sleep(time.Second)

		s.wantErased("Zebedee")
		want := match.Seats{X: po, O: &match.Player{ID: deleted.ID, NameNumber: 1, Deleted: true}}
		for _, id := range ids[2:] {
			game := s.after(0, id)
			must.Equal(s, "the outcome", game.Result.Outcome, match.XWon)
			must.Equal(s, "the seats", game.Seats, want)
		}
	})
}

func TestDeletionHidesNameImmediatelyWithoutChangingEvents(t *testing.T) {
	t.Parallel()
	withoutHints(t, func(a, b *server) {
		deleted, token := a.signUp("Zebedee")
		game, err := b.create(deleted, match.Seats{X: deleted, O: po})
		b.ok(err)
		updates := b.follow(game.ID, 0)
		a.after(0, game.ID)
		a.exec(`CREATE TRIGGER append_only BEFORE UPDATE ON events BEGIN SELECT raise(ABORT, 'changed'); END`)

		a.ok(a.Players.DeleteByToken(a.Context(), token))
		want := match.Seats{X: &match.Player{ID: deleted.ID, NameNumber: 1, Deleted: true}, O: po}
		for _, s := range []*server{a, b} {
			must.Equal(s, "the seats before the erasure has begun", s.after(0, game.ID).Seats, want)
		}
		must.Equal(b, "the seats in the resignation", (<-updates).Game.Seats, want)
		b.wantError(game.ID, match.OfferRematch{By: po, Next: match.NewID()}, engine.ErrGameOver)
		b.after(time.Second, game.ID)
		a.wantErased("Zebedee")
	})
}

func TestOnlyNamesUsedInGamesAreKeptAndAllAreErased(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		_, token := s.signUp("unused")
		var ids []match.ID
		for _, name := range []string{"Zebedee 1", "Zebedee 2", "Zebedee 2", "Zebedee 1"} {
			must.Do(s.Players.Rename(s.Context(), token, name))(s)
			me := must.Do(s.Players.Authenticate(s.Context(), token, false))(s)
			ids = append(ids, must.Do(s.create(me, match.Seats{X: me}))(s).ID)
		}
		s.wantErased("unused")
		s.restartAfter(0)
		var names []string
		for _, id := range ids {
			names = append(names, s.after(0, id).Seats.X.Name)
		}
		must.Equal(s, "the names", names, []string{"Zebedee 1", "Zebedee 2", "Zebedee 2", "Zebedee 1"})

		// Add more names than a single write can delete.
		s.exec(`WITH RECURSIVE n (number) AS (SELECT 100 UNION ALL SELECT number + 1 FROM n WHERE number < 2500)
			INSERT INTO player_names SELECT id, number, name FROM players, n WHERE name = 'Zebedee 1'`)
		s.ok(s.Players.DeleteByToken(s.Context(), token))
		s.after(time.Second, ids[0])
		s.wantErased("Zebedee")
	})
}

func TestWatcherThatIsBehindGetsNoDeletedName(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		deleted, token := s.signUp("Zebedee")
		id := must.Do(s.create(px, match.Seats{X: px, O: deleted}))(t).ID
		s.do(id, moveNumber(1))
		watcher := must.Do(s.Referee.Watch(s.Context(), id, games.WatchOptions{}))(t)
		defer watcher.Close()
		must.Equal(t, "the name in version 1", must.Do(watcher.Next(s.Context()))(t).Game.Seats.O.Name, "Zebedee")
		s.ok(s.Players.DeleteByToken(s.Context(), token))
		must.Equal(t, "the name in version 2", must.Do(watcher.Next(s.Context()))(t).Game.Seats.O.Name, "")
	})
}

func TestGameThatIsWrittenDuringDeletionDoesNotCacheName(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		deleted, token := s.signUp("Zebedee")
		seats := match.Seats{X: px, O: deleted}
		ids := []match.ID{must.Do(s.create(px, seats))(t).ID, match.NewID()}
		// Keep the batcher busy, so that the next three writes share a commit.
		s.holdLock(time.Second)
		time.Sleep(store.HeartbeatInterval + time.Millisecond)
		var wg sync.WaitGroup
		wg.Go(func() { s.do(ids[0], moveNumber(1)) })
		wg.Go(func() {
			setup := match.Setup{Rules: rules(time.Hour), Seats: seats}
			must.Do(s.Referee.Create(s.Context(), ids[1], setup, store.Write{}))(t)
		})
		synctest.Wait()
		s.ok(s.Players.DeleteByToken(s.Context(), token))
		wg.Wait()
		for _, id := range ids {
			must.Equal(t, "the name", s.after(0, id).Seats.O.Name, "")
		}
	})
}
