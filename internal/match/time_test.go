package match_test

import (
	"errors"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// second returns the time n seconds after the start of a test game.
func second(n int) time.Time {
	return start.Truncate(time.Microsecond).Add(time.Duration(n) * time.Second)
}

// outages builds a list of outages from pairs of start and end times, in seconds.
func outages(seconds ...int) (all match.Outages) {
	for i := 0; i < len(seconds); i += 2 {
		all = append(all, match.Outage{From: second(seconds[i]), To: second(seconds[i+1])})
	}
	return all
}

func TestOutagesExtendDeadlineAndAreNotCharged(t *testing.T) {
	for name, tt := range map[string]struct {
		outages  match.Outages
		deadline int
	}{
		"none":                        {nil, 60},
		"before the turn":             {outages(-9, -5, -3, 0), 60},
		"at the start of the turn":    {outages(-9, 5), 65},
		"within the turn":             {outages(10, 13), 63},
		"past the deadline":           {outages(59, 500), 501},
		"during an earlier extension": {outages(10, 20, 65, 75), 80},
		"after time had run out":      {outages(60, 500), 60},
		"after the extension ran out": {outages(10, 20, 70, 75), 70},
	} {
		m := game(t, started, "a1 a2")
		if got := m.Deadline(tt.outages); !got.Equal(second(tt.deadline)) || !m.NextCheck(tt.outages).Equal(got) {
			t.Errorf("%s: got deadline %v and due time %v, want %ds for both",
				name, got.Sub(second(0)), m.NextCheck(tt.outages).Sub(second(0)), tt.deadline)
		}
		move := match.Move{By: px, Cell: at("b2")}
		justBefore := second(tt.deadline).Add(-time.Millisecond)
		inTime := match.Time{Received: justBefore, Now: second(999), Outages: tt.outages}
		d, err := m.Decide(move, inTime)
		const wantUsed = time.Minute - time.Millisecond
		if e := d.Event; err != nil || e.Kind != match.Moved || e.TimeUsed != wantUsed || !e.Time.Equal(second(999)) {
			t.Errorf("%s: move just in time: got %+v, %v; want a move at 999s that took %v", name, e, err, wantUsed)
		}
		d, err = m.Decide(move, match.Time{Received: second(tt.deadline), Now: second(999), Outages: tt.outages})
		if err != nil || d.Event.Kind != match.TimedOut || d.Next.Result.Outcome != match.OWon {
			t.Fatalf("%s: late move: got %+v, %v; want a timeout that O wins", name, d.Event, err)
		}
		if _, err := d.Next.Decide(move, match.At(second(999))); !errors.Is(err, engine.ErrGameOver) {
			t.Errorf("%s: late move decided again: got %v, want %v", name, err, engine.ErrGameOver)
		}
	}
}

func TestPlayerIsChargedOnlyFromTheStartOfItsThinking(t *testing.T) {
	m, move := game(t, started, "a1 a2"), match.Move{By: px, Cell: at("b2")}
	thinking := match.At(second(569))
	thinking.Started, thinking.Outages = second(500), outages(9, 20, 510, 520)
	d, err := m.Decide(move, thinking)
	if err != nil || d.Event.Kind != match.Moved || d.Event.TimeUsed != 59*time.Second {
		t.Errorf("got %+v, %v; want a move that took 59s", d.Event, err)
	}
	thinking.Received = second(570)
	if d, err := m.Decide(move, thinking); err != nil || d.Event.Kind != match.TimedOut {
		t.Errorf("after a minute of thinking: got %+v, %v; want a timeout", d.Event, err)
	}
}

func TestComputerAndUntimedGamesNeverTimeOut(t *testing.T) {
	for name, setup := range map[string]match.Setup{
		"the computer":         {Rules: rules, Seats: match.Seats{X: match.Computer(bot.Easy), O: po}},
		"a game with no limit": {Rules: match.Rules{Size: 3, WinLength: 3}, Seats: started.Seats},
	} {
		if d, err := game(t, setup, "").Decide(late{}, timeOf(late{})); err != nil || d.Unchanged == nil {
			t.Errorf("%s: got %+v, %v; want no event", name, d, err)
		}
	}
}
