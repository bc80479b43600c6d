package match_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// timed returns a setup with a clock of ten seconds and an increment of two seconds.
func timed(opening ...engine.Cell) match.Setup {
	setup := started
	setup.Rules.MoveTimeout = time.Hour
	setup.Rules.Clock = match.Clock{Initial: 10 * time.Second, Increment: 2 * time.Second}
	setup.Opening = opening
	return setup
}

// decideAt decides c at second n and returns the next state. The downtime values are passed to outages.
func decideAt(t *testing.T, m *match.Match, n int, c match.Command, downtime ...int) *match.Match {
	t.Helper()
	d, err := m.Decide(c, match.Time{Received: second(n), Now: second(n), Outages: outages(downtime...)})
	if err != nil || d.Next == nil {
		t.Fatalf("%+v at %ds: got %+v, %v; want an event", c, n, d, err)
	}
	return d.Next
}

// wantClocks checks both sides' remaining time and, unless the game is over, the deadline. All are in seconds.
func wantClocks(t *testing.T, m *match.Match, x, o, deadline int) {
	t.Helper()
	got := [2]time.Duration{m.TimeLeft(engine.X) / time.Second, m.TimeLeft(engine.O) / time.Second}
	if want := [2]time.Duration{time.Duration(x), time.Duration(o)}; got != want {
		t.Errorf("version %d: got clocks %d, want %d", m.Version, got, want)
	}
	if !m.Over() && !m.Deadline(nil).Equal(second(deadline)) {
		t.Errorf("version %d: got deadline %v, want %ds", m.Version, m.Deadline(nil).Sub(second(0)), deadline)
	}
}

func TestFischerClock(t *testing.T) {
	m := game(t, timed(at("c3")), "")
	wantClocks(t, m, 10, 10, 60)
	m = decideAt(t, m, 59, match.Move{By: po, Cell: at("a1")})
	wantClocks(t, m, 10, 10, 119)
	m = decideAt(t, m, 100, match.Move{By: px, Cell: at("a2")})
	wantClocks(t, m, 10, 10, 110)
	m = decideAt(t, m, 109, match.Move{By: po, Cell: at("a3")})
	wantClocks(t, m, 10, 3, 119)
	m = decideAt(t, m, 150, match.Move{By: px, Cell: at("b2")}, 110, 150)
	wantClocks(t, m, 11, 3, 153)

	wantClocks(t, decideAt(t, m, 152, match.Resign{By: px}), 11, 1, 0)
	timedOut := decideAt(t, m, 999, match.Move{By: po, Cell: at("c2")})
	wantClocks(t, timedOut, 11, 0, 0)
	if want := (match.Result{Outcome: match.XWon, Reason: match.Timeout}); timedOut.Result != want {
		t.Errorf("got result %+v, want %+v", timedOut.Result, want)
	}
	if got, want := fmt.Sprint(m.Times()), "[0s 59s 41s 9s 1s]"; got != want {
		t.Errorf("got move times %s, want %s", got, want)
	}
}

func TestMoveTimeoutAppliesWithClock(t *testing.T) {
	setup := timed()
	setup.Rules.MoveTimeout = 4 * time.Second
	wantClocks(t, game(t, setup, ""), 10, 10, 4)
	wantClocks(t, decideAt(t, game(t, setup, "a1 a2"), 999, match.CheckTime{}), 6, 10, 0)
}

func TestFormat1MoveTimeIsTimeSincePreviousEvent(t *testing.T) {
	m, _ := game(t, started, "").Apply(match.Event{Kind: match.Moved, Mark: engine.X, Time: second(7), TimeUsed: -1})
	if took := m.Times()[0]; took != 7*time.Second {
		t.Errorf("got move time %v, want 7s", took)
	}
}
