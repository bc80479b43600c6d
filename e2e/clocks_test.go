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

// These tests check that real processes agree on a deadline. No step has to happen before a
// clock runs out. Package simulation checks the exact arithmetic, in simulated time.

const invitedGameID = `(?m)^  \S*tictactoe join \S+/(\S+)\s`

// deadlineInForce returns a game's deadline, including the time added for outages.
func (s *server) deadlineInForce(id string) time.Time {
	ctx, cancel := context.WithCancel(wait.Context(s.t))
	defer cancel()
	stream := must.Do(s.raw().Watch(ctx, &pb.WatchRequest{GameId: id, Heartbeat: durationpb.New(time.Hour)}))(s.t)
	must.Do(stream.Recv())(s.t) // The snapshot comes first.
	return must.Do(stream.Recv())(s.t).GetHeartbeat().GetDeadline().AsTime()
}

// parseClock reads a time such as "29:57".
func parseClock(t *testing.T, text string) time.Duration {
	t.Helper()
	return must.Do(time.ParseDuration(strings.Replace(text, ":", "m", 1) + "s"))(t)
}

// timers returns the clocks or the countdown that the page shows, X's first.
func (b *tab) timers() []string {
	return strings.Split(b.eval(`[...document.querySelectorAll("[role=timer]")].map((e) => e.innerText)`), ",")
}

func TestRestartingOneOfSeveralServersGivesNobodyMoreTime(t *testing.T) {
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
	// A busy machine may stall the other server, which is rightly an outage. So the time
	// away is measured by a second game's clock, which has run for this long when it ends.
	const away = 4 * time.Second
	for _, err := range c.Watch(ctx, newGame(away).ID, client.WatchOptions{}) {
		must.NoError(t, err)
	}
	restarted.start()
	for _, s := range []*server{restarted, other} {
		deadline := s.deadlineInForce(game.ID)
		if left := time.Until(deadline); deadline.Before(game.Deadline) || left > time.Hour-away {
			t.Errorf("%v is left, want at most %v; the deadline moved from %v to %v",
				left, time.Hour-away, game.Deadline, deadline)
		}
	}
}

func TestTheScreensCountDownToTheDeadlineInForce(t *testing.T) {
	t.Parallel()
	const timeout, downtime = 30 * time.Minute, 3 * time.Second
	const countdown = `Your move \(X\). (\d+:\d\d) left`
	s := newServer(t)
	b := newBrowser(t, "about:blank")
	terminal := s.user().start("new", "--move-timeout", timeout.String())
	id := terminal.expect(invitedGameID)
	b = b.open(s.page() + id)
	b.sees("A seat is open")
	game := must.Do(s.player("bo").JoinGame(wait.Context(t), id))(t).Game
	terminal.expect(countdown)
	b.sees("ada to move") // Each screen has a stream of its own, and must have the deadline before the crash.

	s.kill()
	time.Sleep(downtime)
	b.eval(`((now) => Date.now = () => now() + 3600e3)(Date.now)`) // The page's own clock passes the deadline.
	b.sees("0:00.0")
	s.start()
	deadline := s.deadlineInForce(id)
	if given := deadline.Sub(game.Deadline); given < downtime {
		t.Fatalf("the deadline moved by %v, want at least %v", given, downtime)
	}
	// A screen that still counted down to the old deadline would be short by the downtime.
	isCurrent := func(shown string) bool {
		left := parseClock(t, shown)
		return left >= time.Until(deadline)-time.Second && left <= timeout
	}
	terminal.expect("Reconnected")
	for !isCurrent(terminal.expect(countdown)) {
		continue
	}
	b.await("the time left until the new deadline", func() bool { return isCurrent(b.timers()[0]) })
}

func TestATerminalReportsThatTimeRanOut(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	terminal := s.user().start("new", "--move-timeout", "1s")
	must.Do(s.player("bo").JoinGame(wait.Context(t), terminal.expect(invitedGameID)))(t)
	wantIn(t, terminal.wait(0), "Cancelled: time ran out")
}
