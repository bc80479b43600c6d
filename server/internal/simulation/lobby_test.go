package simulation

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
)

// seekLease is how long a seeker outlives their server.
const seekLease = 3 * time.Second

// seek calls FindMatch in the background.
func (s *server) seek(ctx context.Context, p *match.Player, request string, r match.Rules) <-chan *match.Snapshot {
	found := make(chan *match.Snapshot, 1)
	current := s.Lobby
	go func() {
		if game, err := current.FindMatch(ctx, p, request, r); err == nil {
			found <- game
		}
	}()
	synctest.Wait()
	return found
}

func TestWhoIsPaired(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		ctx, leave := context.WithCancel(a.Context())
		a.seek(ctx, po, "", rules(time.Minute))
		leave()
		first := a.seek(a.Context(), px, "2", rules(time.Minute))
		time.Sleep(time.Millisecond)
		second := b.seek(a.Context(), px, "1", rules(time.Minute))
		otherRules := b.seek(a.Context(), po, "", rules(time.Hour))
		time.Sleep(3 * seekLease)
		if len(first)+len(second)+len(otherRules) > 0 {
			a.Fatal("paired with a leaver, with themselves, or across rules")
		}

		game := <-b.seek(a.Context(), po, "", rules(time.Minute))
		if (<-first).ID != game.ID || len(second) > 0 || !game.Setup.Listed || game.Turn() != engine.X {
			a.Errorf("the first to ask did not get %+v", game)
		}
		b.restartAfter(0)
		if again := <-b.seek(a.Context(), px, "2", rules(time.Hour)); again.ID != game.ID {
			a.Errorf("a repeat got %s, not %s", again.ID, game.ID)
		}
	})
}

func TestACancellationReachesEveryServerAndLastsADay(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		search := func() error {
			ctx, cancel := context.WithTimeout(a.Context(), time.Second)
			defer cancel()
			_, err := a.Lobby.FindMatch(ctx, px, "1", rules(time.Minute))
			return err
		}
		ended := make(chan error)
		go func() { ended <- search() }()
		synctest.Wait()
		if _, err := b.Lobby.Cancel(b.Context(), px, "1", nil); !errors.Is(err, lobby.ErrCanceled) {
			b.Fatalf("canceling returned %v", err)
		}
		if err := <-ended; !errors.Is(err, lobby.ErrCanceled) {
			a.Errorf("the search on the other server returned %v", err)
		}

		b.die()
		a.restartAfter(24*time.Hour - time.Minute)
		if err := search(); !errors.Is(err, lobby.ErrCanceled) {
			a.Errorf("within a day, a retry returned %v", err)
		}
		time.Sleep(time.Minute + time.Second) // The job that deletes it runs at the first poll after the day.
		if err := search(); !errors.Is(err, context.DeadlineExceeded) {
			a.Errorf("after a day, a search with the same id returned %v instead of waiting", err)
		}
	})
}

func TestAWaitingSearchIsCanceledEvenPastTheStorageBudget(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		noRoom := errors.New("no room")
		found := a.seek(a.Context(), px, "waiting", rules(time.Minute))
		for _, tt := range []struct {
			request string
			want    error
		}{{"waiting", lobby.ErrCanceled}, {"waiting", lobby.ErrCanceled}, {"unknown", noRoom}} {
			if _, err := b.Lobby.Cancel(b.Context(), px, tt.request, noRoom); !errors.Is(err, tt.want) {
				b.Errorf("canceling %q returned %v, want %v", tt.request, err, tt.want)
			}
		}
		b.seek(b.Context(), po, "", rules(time.Minute))
		time.Sleep(3 * seekLease)
		must.Equal(a, "the games of the canceled search", len(found), 0)
	})
}

func TestASeekerWhoseServerDiedLeavesTheQueue(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		a.seek(a.Context(), po, "1", rules(time.Minute))
		a.die()
		time.Sleep(seekLease)
		if found := b.seek(b.Context(), px, "", rules(time.Minute)); len(found) > 0 {
			b.Error("paired with someone who is gone")
		}
	})
}

func TestASeekerWhoseRequestIsAnsweredOtherwiseHoldsUpNobody(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		found := s.seek(s.Context(), px, "1", rules(time.Minute))
		made, err := s.Lobby.Create(s.Context(), px, "1", match.Setup{Rules: rules(time.Hour), Seats: match.Seats{X: px}})
		s.ok(err)
		s.seek(s.Context(), po, "", rules(time.Minute))
		if len(found) == 0 || (<-found).ID != made.ID || len(s.seek(s.Context(), px, "2", rules(time.Minute))) == 0 {
			s.Error("the request did not get its game at once, or the next two were not paired")
		}
	})
}

func TestACrowdOfSeekersCostsNothingToKeepAndLittleToLose(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		const crowd = 2000
		ctx, hangUp := context.WithCancel(a.Context())
		for i := range crowd {
			go func() { _, _ = []*server{a, b}[i%2].Lobby.FindMatch(ctx, px, "", rules(time.Minute)) }()
		}
		time.Sleep(time.Second)
		a.writes.Store(0)
		time.Sleep(time.Minute)
		if perSecond := a.writes.Swap(0) / 60; perSecond > 4 { // Each server has two heartbeats.
			a.Errorf("waiting took %d writes a second", perSecond)
		}
		hangUp()
		time.Sleep(time.Second)
		if writes := a.writes.Load(); writes > crowd+100 || a.largest.Load() > 130 {
			a.Errorf("leaving took %d writes, and one commit had %d", writes, a.largest.Load())
		}
		if found := b.seek(b.Context(), po, "", rules(time.Minute)); len(found) > 0 {
			b.Error("paired with someone who is gone")
		}
		time.Sleep(time.Minute)
		if places, err := a.store.Reader().Ephemerals(a.Context(), "seeker place"); len(places) > 0 || err != nil {
			a.Errorf("%d places are still kept (%v)", len(places), err)
		}
	})
}

func TestASeekerWhoCallsAgainKeepsTheirPlace(t *testing.T) {
	t.Parallel()
	for away, keeps := range map[time.Duration]bool{0: true, time.Second: true, time.Minute: false} {
		withTwoServers(t, func(a, b *server) {
			ctx, hangUp := context.WithCancel(a.Context())
			a.seek(ctx, px, "first", rules(time.Minute))
			time.Sleep(time.Second)
			second := a.seek(a.Context(), px, "second", rules(time.Minute))
			time.Sleep(25 * time.Second)
			hangUp()
			time.Sleep(away)
			first := b.seek(a.Context(), px, "first", rules(time.Minute))
			time.Sleep(time.Second)
			<-a.seek(a.Context(), po, "", rules(time.Minute))
			time.Sleep(time.Second)
			if (len(first) == 1) != keeps || len(first)+len(second) != 1 {
				a.Errorf("after %v away, the first has %d games and the second %d", away, len(first), len(second))
			}
		})
	}
}

func TestSeekersOnTwoServersArePairedWhateverIsLost(t *testing.T) {
	t.Parallel()
	for lost, within := range map[string]time.Duration{"nothing": 0, "leases": time.Second, "hints": 5 * time.Second} {
		withTwoServers(t, func(a, b *server) {
			first := a.seek(a.Context(), px, "", rules(time.Minute))
			a.deaf.Store(lost == "hints")
			if lost == "leases" {
				a.leases.Clear()
			}
			second := b.seek(a.Context(), po, "", rules(time.Minute))
			time.Sleep(within)
			synctest.Wait()
			if len(first) == 0 || len(second) == 0 || (<-first).ID != (<-second).ID {
				t.Errorf("with %s lost, the two did not have one game after %v", lost, within)
			}
		})
	}
}

func TestARestartLeavesNoSeekerBehind(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.seek(s.Context(), px, "", rules(time.Minute))
		s.crashFor(0)
		must.Equal(t, "the records", s.count(`SELECT count(*) FROM ephemeral`), 0)
	})
}
