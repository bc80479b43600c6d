package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// These are the limits of a move's timeout and of a clock.
const (
	MinTime      = time.Second
	MaxTime      = 30 * 24 * time.Hour
	MaxIncrement = 24 * time.Hour
)

// firstMoveTime is the least that a clock allows for a side's first move, since
// its player may not have seen the game begin.
const firstMoveTime = time.Minute

// A Clock is Fischer's: each side has Initial for the whole game, and gains
// Increment with each move. The zero value is no clock.
type Clock struct {
	Initial   time.Duration `json:"initial_ns"`
	Increment time.Duration `json:"increment_ns,omitempty"`
}

// Set reports whether there is a clock.
func (c Clock) Set() bool { return c.Initial != 0 }

// TimeLeft returns what a side's clock showed at s.Updated.
func (s *Snapshot) TimeLeft(side engine.Mark) time.Duration { return s.timeLeft[side] }

// ClockAt returns what the clock of the side to move shows at a time.
func (s *Snapshot) ClockAt(now time.Time, outages Outages) time.Duration {
	return s.timeLeftAfter(Event{Charged: s.charge(Time{Asked: now, Outages: outages})})[s.Turn()]
}

// inEarnest reports whether time counts against the players. Outside a tournament it
// does not until each side has made a move of its own.
func (s *Snapshot) inEarnest() bool {
	return s.Setup.Tournament != "" || s.MoveCount >= len(s.Setup.Opening)+2
}

// ClockRuns reports whether the side to move is being charged.
func (s *Snapshot) ClockRuns() bool {
	return s.Setup.Rules.Clock.Set() && s.Turn() != engine.None && s.inEarnest()
}

// allowance returns how long the game may stay as it is, if there is a limit to that.
func (s *Snapshot) allowance() (allowed time.Duration, limited bool) {
	rules := s.Setup.Rules
	switch {
	case s.Over():
		return 0, false
	case s.Waiting():
		return joinTimeout, true
	case s.ClockRuns():
		allowed = s.timeLeft[s.Turn()]
	case rules.Clock.Set():
		allowed = max(rules.Clock.Initial, firstMoveTime)
	default:
		return rules.MoveTimeout, rules.MoveTimeout != 0
	}
	if rules.MoveTimeout != 0 {
		allowed = min(allowed, rules.MoveTimeout)
	}
	return allowed, true
}

// timeLeftAfter returns the clocks once an event has been charged to the side to move.
func (s *Snapshot) timeLeftAfter(e Event) [3]time.Duration {
	left := s.timeLeft
	if s.ClockRuns() {
		left[s.Turn()] = max(0, left[s.Turn()]-e.Charged) // The computer may be late, and plays on.
		if e.Kind == Moved {
			left[s.Turn()] += s.Setup.Rules.Clock.Increment
		}
	}
	return left
}
