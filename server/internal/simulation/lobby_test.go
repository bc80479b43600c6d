package simulation

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
)

// leaseTimeout is how long a matchmaking request stays valid after its server has crashed.
const leaseTimeout = 3 * time.Second

// findMatch calls FindMatch in the background. The channel receives the game if the call succeeds.
func (s *server) findMatch(ctx context.Context, p *match.Player, request string, r match.Rules) <-chan *match.Snapshot {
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

func TestMatchmakingPairsOldestCompatibleRequest(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		ctx, leave := context.WithCancel(a.Context())
		a.findMatch(ctx, po, "", rules(time.Minute))
		leave()
		synctest.Wait() // Otherwise the next request could be paired before the canceled call has left the queue.
		first := a.findMatch(a.Context(), px, "2", rules(time.Minute))
		time.Sleep(time.Millisecond)
		second := b.findMatch(a.Context(), px, "1", rules(time.Minute))
		otherRules := b.findMatch(a.Context(), po, "", rules(time.Hour))
		time.Sleep(3 * leaseTimeout)
		if len(first)+len(second)+len(otherRules) > 0 {
			a.Fatal("a player was paired with a player who had left, with themselves, or under different rules")
		}

		game := <-b.findMatch(a.Context(), po, "", rules(time.Minute))
		if (<-first).ID != game.ID || len(second) > 0 || !game.Setup.Listed || game.Turn() != engine.X {
			a.Errorf("got %+v, want a listed game with X to move, for the oldest request only", game)
		}
		b.restartAfter(0)
		if again := <-b.findMatch(a.Context(), px, "2", rules(time.Hour)); again.ID != game.ID {
			a.Errorf("retry: got game %s, want %s", again.ID, game.ID)
		}
	})
}

func TestCancellationReachesEveryServerAndLastsOneDay(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		find := func() error {
			ctx, cancel := context.WithTimeout(a.Context(), time.Second)
			defer cancel()
			_, err := a.Lobby.FindMatch(ctx, px, "1", rules(time.Minute))
			return err
		}
		ended := make(chan error)
		go func() { ended <- find() }()
		synctest.Wait()
		if _, err := b.Lobby.Cancel(b.Context(), px, "1", nil); !errors.Is(err, lobby.ErrCanceled) {
			b.Fatalf("Cancel: got %v, want ErrCanceled", err)
		}
		if err := <-ended; !errors.Is(err, lobby.ErrCanceled) {
			a.Errorf("FindMatch on the other server: got %v, want ErrCanceled", err)
		}

		b.crash()
		a.restartAfter(24*time.Hour - time.Minute)
		if err := find(); !errors.Is(err, lobby.ErrCanceled) {
			a.Errorf("retry within a day: got %v, want ErrCanceled", err)
		}
		time.Sleep(time.Minute + time.Second) // The cancellation is deleted at the first poll after a day has passed.
		if err := find(); !errors.Is(err, context.DeadlineExceeded) {
			a.Errorf("same request id after a day: got %v, want the call to wait until its deadline", err)
		}
	})
}

func TestWaitingRequestCanBeCanceledOverStorageBudget(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		errBudget := errors.New("storage budget exceeded")
		found := a.findMatch(a.Context(), px, "waiting", rules(time.Minute))
		for _, tt := range []struct {
			request string
			want    error
		}{{"waiting", lobby.ErrCanceled}, {"waiting", lobby.ErrCanceled}, {"unknown", errBudget}} {
			if _, err := b.Lobby.Cancel(b.Context(), px, tt.request, errBudget); !errors.Is(err, tt.want) {
				b.Errorf("canceling %q: got %v, want %v", tt.request, err, tt.want)
			}
		}
		b.findMatch(b.Context(), po, "", rules(time.Minute))
		time.Sleep(3 * leaseTimeout)
		must.Equal(a, "the number of games for the canceled request", len(found), 0)
	})
}

func TestWaitingPlayerLeavesQueueWhenServerCrashes(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		a.findMatch(a.Context(), po, "1", rules(time.Minute))
		a.crash()
		time.Sleep(leaseTimeout)
		if found := b.findMatch(b.Context(), px, "", rules(time.Minute)); len(found) > 0 {
			b.Error("a player was paired with a player whose server had crashed")
		}
	})
}

func TestRequestIDReusedByCreateDoesNotBlockQueue(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		found := s.findMatch(s.Context(), px, "1", rules(time.Minute))
		setup := match.Setup{Rules: rules(time.Hour), Seats: match.Seats{X: px}}
		created, err := s.Lobby.Create(s.Context(), px, "1", setup)
		s.ok(err)
		s.findMatch(s.Context(), po, "", rules(time.Minute))
		if len(found) == 0 || (<-found).ID != created.ID {
			s.Error("the waiting request did not immediately get the game that was created with its id")
		}
		if len(s.findMatch(s.Context(), px, "2", rules(time.Minute))) == 0 {
			s.Error("the next two requests were not paired")
		}
	})
}

func TestManyMatchmakingRequestsCauseFewWrites(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		const requests = 2000
		ctx, cancel := context.WithCancel(a.Context())
		for i := range requests {
			go func() { _, _ = []*server{a, b}[i%2].Lobby.FindMatch(ctx, px, "", rules(time.Minute)) }()
		}
		time.Sleep(time.Second)
		a.writes.Store(0)
		time.Sleep(time.Minute)
		if perSecond := a.writes.Swap(0) / 60; perSecond > 4 { // Each server sends two heartbeats per second.
			a.Errorf("while waiting: got %d writes per second, want at most 4", perSecond)
		}
		cancel()
		time.Sleep(time.Second)
		if writes := a.writes.Load(); writes > requests+100 || a.largestBatch.Load() > 130 {
			a.Errorf("while leaving: got %d writes and %d in one commit, want at most %d and 130",
				writes, a.largestBatch.Load(), requests+100)
		}
		if found := b.findMatch(b.Context(), po, "", rules(time.Minute)); len(found) > 0 {
			b.Error("a player was paired with a player who had left")
		}
		time.Sleep(time.Minute)
		positions, err := a.store.Reader().Ephemerals(a.Context(), "seeker place")
		if len(positions) > 0 || err != nil {
			a.Errorf("got %d saved queue positions (error %v), want none", len(positions), err)
		}
	})
}

func TestRetriedRequestKeepsQueuePosition(t *testing.T) {
	t.Parallel()
	for gap, keepsPosition := range map[time.Duration]bool{0: true, time.Second: true, time.Minute: false} {
		withTwoServers(t, func(a, b *server) {
			ctx, cancel := context.WithCancel(a.Context())
			a.findMatch(ctx, px, "first", rules(time.Minute))
			time.Sleep(time.Second)
			second := a.findMatch(a.Context(), px, "second", rules(time.Minute))
			time.Sleep(25 * time.Second)
			cancel()
			time.Sleep(gap)
			first := b.findMatch(a.Context(), px, "first", rules(time.Minute))
			time.Sleep(time.Second)
			<-a.findMatch(a.Context(), po, "", rules(time.Minute))
			time.Sleep(time.Second)
			if (len(first) == 1) != keepsPosition || len(first)+len(second) != 1 {
				a.Errorf("after a gap of %v: got %d and %d games, want one in total, and first matched = %t",
					gap, len(first), len(second), keepsPosition)
			}
		})
	}
}

func TestMatchmakingAcrossServersSurvivesLostHintsAndLeases(t *testing.T) {
	t.Parallel()
	for lost, within := range map[string]time.Duration{"nothing": 0, "leases": time.Second, "hints": 5 * time.Second} {
		withTwoServers(t, func(a, b *server) {
			first := a.findMatch(a.Context(), px, "", rules(time.Minute))
			a.dropHints.Store(lost == "hints")
			if lost == "leases" {
				a.leases.Clear()
			}
			second := b.findMatch(a.Context(), po, "", rules(time.Minute))
			time.Sleep(within)
			synctest.Wait()
			if len(first) == 0 || len(second) == 0 || (<-first).ID != (<-second).ID {
				t.Errorf("with %s lost, the two players were not paired within %v", lost, within)
			}
		})
	}
}

func TestRestartClearsMatchmakingQueue(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		s.findMatch(s.Context(), px, "", rules(time.Minute))
		s.crashFor(0)
		must.Equal(t, "the number of ephemeral records", s.count(`SELECT count(*) FROM ephemeral`), 0)
	})
}

func TestAwaitRematchTimesOut(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		options := games.WatchOptions{After: 8, AwaitRematch: true}
		w, err := s.Referee.Watch(s.Context(), s.newGame(time.Hour, 7), options)
		s.ok(err)
		defer w.Close()
		began := time.Now()
		if _, err := w.Next(s.Context()); !errors.Is(err, io.EOF) || time.Since(began) != 10*time.Minute {
			s.Errorf("got %v after %v, want io.EOF after 10m", err, time.Since(began))
		}
	})
}
