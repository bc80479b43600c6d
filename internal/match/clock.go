package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// Limits for a move timeout, and for a clock's initial time and increment.
const (
	MinTime      = time.Second
	MaxTime      = 30 * 24 * time.Hour
	maxIncrement = 24 * time.Hour
	// MinLocalTime replaces MinTime in a local run, which has no network delay.
	MinLocalTime = 100 * time.Millisecond
)

// A server's default move timeouts. PairedMoveTimeout applies to a game without a clock, if matchmaking or a tournament
// has paired the players.
const (
	DefaultMoveTimeout = 7 * 24 * time.Hour
	PairedMoveTimeout  = time.Minute
)

// Outside a tournament, a player might not notice that the game has started. A game with a clock therefore allows at
// least firstMoveTime for each side's first move. A shorter move timeout still applies.
const firstMoveTime = time.Minute

// A Clock is a Fischer time control: each side starts with Initial for the whole game, and gains Increment after each
// move. The zero value means no clock.
type Clock struct {
	Initial   time.Duration `json:"initial_ns"`
	Increment time.Duration `json:"increment_ns,omitempty"`
}

// Enabled reports whether the game has a clock.
func (c Clock) Enabled() bool { return c.Initial != 0 }

// TimeLeft returns the remaining time of the given side at s.Updated.
func (s *Snapshot) TimeLeft(side engine.Mark) time.Duration { return s.timeLeft[side] }

// ClockAt returns the remaining time of the side to move at the given time.
func (s *Snapshot) ClockAt(now time.Time, outages Outages) time.Duration {
	return s.timeLeftAfter(Event{TimeUsed: s.timeUsed(Time{Received: now, Outages: outages})})[s.Turn()]
}

// timeIsEnforced reports whether clocks run and a timeout loses the game.
// Outside a tournament, that is true only after each player has had a turn.
func (s *Snapshot) timeIsEnforced() bool {
	return s.Setup.Tournament != "" || s.turnCount >= 2
}

// ClockRunning reports whether the clock of the side to move is running.
func (s *Snapshot) ClockRunning() bool {
	return s.Setup.Rules.Clock.Enabled() && s.Turn() != engine.None && s.timeIsEnforced()
}

// timeAllowed returns how long the game can wait for its next event before it times out, and whether there is a limit.
func (s *Snapshot) timeAllowed() (allowed time.Duration, limited bool) {
	rules := s.Setup.Rules
	switch {
	case s.Over():
		return 0, false
	case s.Waiting():
		return joinTimeout, true
	case s.ClockRunning():
		allowed = s.timeLeft[s.Turn()]
	case rules.Clock.Enabled():
		allowed = max(rules.Clock.Initial, firstMoveTime)
	default:
		return rules.MoveTimeout, rules.MoveTimeout != 0
	}
	if rules.MoveTimeout != 0 {
		allowed = min(allowed, rules.MoveTimeout)
	}
	return allowed, true
}

// timeLeftAfter returns both sides' remaining time after an event. It subtracts e.TimeUsed from the clock of the side
// to move, and adds the increment if e places any stones.
func (s *Snapshot) timeLeftAfter(e Event) [3]time.Duration {
	left := s.timeLeft
	if s.ClockRunning() {
		// The computer opponent does not lose when its time runs out, so clamp the time at zero.
		left[s.Turn()] = max(0, left[s.Turn()]-e.TimeUsed)
		if e.placesStones() {
			left[s.Turn()] += s.Setup.Rules.Clock.Increment
		}
	}
	return left
}
