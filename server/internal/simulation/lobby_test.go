package simulation

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// seekLease is how long a seeker outlives their server.
const seekLease = 3 * time.Second

// seek calls FindMatch in the background.
func (s *server) seek(ctx context.Context, p *match.Player, request string, r match.Rules) <-chan *match.Snapshot {
	found := make(chan *match.Snapshot, 1)
	lobby := s.lobby
	go func() {
		if game, err := lobby.FindMatch(ctx, p, request, r); err == nil {
			found <- game
		}
	}()
	synctest.Wait()
	return found
}

func TestWhoIsPaired(t *testing.T) {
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

func TestASeekerWhoseServerDiedLeavesTheQueue(t *testing.T) {
	withTwoServers(t, func(a, b *server) {
		a.seek(a.Context(), po, "1", rules(time.Minute))
		a.intercept(func(func()) error { return errDisk }) // It cannot say that it is going.
		a.stop()
		a.around.Store(nil)
		time.Sleep(seekLease)
		if found := b.seek(b.Context(), px, "", rules(time.Minute)); len(found) > 0 {
			b.Error("paired with someone who is gone")
		}
	})
}

func TestASeekerWhoseRequestIsAnsweredOtherwiseHoldsUpNobody(t *testing.T) {
	withServer(t, func(s *server) {
		found := s.seek(s.Context(), px, "1", rules(time.Minute))
		made, err := s.lobby.Create(s.Context(), px, "1", match.Setup{Rules: rules(time.Hour), Seats: match.Seats{X: px}})
		s.ok(err)
		s.seek(s.Context(), po, "", rules(time.Minute))
		if len(found) == 0 || (<-found).ID != made.ID || len(s.seek(s.Context(), px, "2", rules(time.Minute))) == 0 {
			s.Error("the request did not get its game at once, or the next two were not paired")
		}
	})
}
