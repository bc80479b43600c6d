package e2e

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// These tests check that real processes agree on a deadline. No step has to finish before a clock runs out, so a
// slow machine does not make them fail. Package simulation checks the exact arithmetic, in simulated time.

const invitedGameID = `(?m)^  \S*tictactoe join \S+/(\S+)\s`

// currentDeadline returns a game's deadline, including the time added for outages.
func (s *server) currentDeadline(id string) time.Time {
	ctx, cancel := context.WithCancel(wait.Context(s.t))
	defer cancel()
	stream := must.Do(s.raw().Watch(ctx, &pb.WatchRequest{GameId: id, Heartbeat: durationpb.New(time.Hour)}))(s.t)
	must.Do(stream.Recv())(s.t) // The snapshot comes first.
	return must.Do(stream.Recv())(s.t).GetHeartbeat().GetDeadline().AsTime()
}

// parseClock parses a duration such as "29:57".
func parseClock(t *testing.T, text string) time.Duration {
	t.Helper()
	return must.Do(time.ParseDuration(strings.Replace(text, ":", "m", 1) + "s"))(t)
}

// timers returns the clocks or the countdown that the page shows. X's clock is first.
func (b *tab) timers() []string {
	return strings.Split(b.eval(`[...document.querySelectorAll("[role=timer]")].map((e) => e.innerText)`), ",")
}

func TestRestartingOneOfSeveralServersDoesNotExtendDeadlines(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db, ctx := testenv.Postgres(t), wait.Context(t)
	restarted, other := newServer(t, "--db", db.URL), newServer(t, "--db", db.URL)
	c := other.player("ada")
	newGame := func(timeout time.Duration) client.Game {
		options := client.GameOptions{BothSides: true, Rules: client.Rules{MoveTimeout: timeout}}
		return must.Do(c.CreateGame(ctx, options))(t).Game
	}
	game := newGame(time.Hour)
	restarted.kill()
	// A busy machine might stall the other server, which correctly counts as an outage. So the test measures the
	// downtime with a second game's move timeout, which does not count outages either.
	const downtime = 4 * time.Second
	for _, err := range c.Watch(ctx, newGame(downtime).ID, client.WatchOptions{}) {
		must.NoError(t, err)
	}
	restarted.start()
	for _, s := range []*server{restarted, other} {
		deadline := s.currentDeadline(game.ID)
		if left := time.Until(deadline); deadline.Before(game.Deadline) || left > time.Hour-downtime {
			t.Errorf("got %v left, want at most %v; the deadline moved from %v to %v",
				left, time.Hour-downtime, game.Deadline, deadline)
		}
	}
}

func TestCountdownsUseExtendedDeadlineAfterOutage(t *testing.T) {
	t.Parallel()
	const timeout, downtime = 30 * time.Minute, 3 * time.Second
	const countdown = `Your move \(X\). (\d+:\d\d) left`
	s := newServer(t)
	b := newBrowser(t, "about:blank")
	terminal := s.user().start("new", "--move-timeout", timeout.String())
	id := terminal.expect(invitedGameID)
	b = b.open(s.page() + id)
	b.expectText("Open to join")
	game := must.Do(s.player("bo").JoinGame(wait.Context(t), id))(t).Game
	terminal.expect(countdown)
	b.expectText("ada to move") // Each client has its own stream, and must receive the deadline before the crash.

	s.kill()
	b.expectText("Connection lost. The clocks are frozen here")
	frozen := b.timers()
	b.eval(`((now) => Date.now = () => now() + 3600e3)(Date.now)`) // The page must not trust the browser's time.
	time.Sleep(downtime)
	must.Equal(t, "the countdown after the downtime", b.timers(), frozen)
	s.start()
	deadline := s.currentDeadline(id)
	if extension := deadline.Sub(game.Deadline); extension < downtime {
		t.Fatalf("the deadline moved by %v, want at least %v", extension, downtime)
	}
	// A client that still counted down to the old deadline would show too little time, by the length of the downtime.
	isCurrent := func(shown string) bool {
		left := parseClock(t, shown)
		return left >= time.Until(deadline)-time.Second && left <= timeout
	}
	terminal.expect("Reconnected")
	for !isCurrent(terminal.expect(countdown)) {
		continue
	}
	b.expectNoText("Connection lost")
	b.await("the time left until the new deadline", func() bool { return isCurrent(b.timers()[0]) })
}

func TestTerminalReportsTimeout(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	terminal := s.user().start("new", "--move-timeout", "1s")
	must.Do(s.player("bo").JoinGame(wait.Context(t), terminal.expect(invitedGameID)))(t)
	wantIn(t, terminal.wait(0), "Canceled: time ran out")
}
