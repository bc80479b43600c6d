package match

import (
	"slices"
	"sort"
	"time"
)

const (
	// joinTimeout is how long a game waits for its second player.
	joinTimeout = 24 * time.Hour
	// computerMoveTimeout is how long to wait for the computer's move before assuming that the server that was
	// computing it has failed.
	computerMoveTimeout = 2 * time.Second
)

// Time holds all the time-related inputs of Decide.
type Time struct {
	// Started, if it is after the previous event, is when the side to move began to think. Its clock runs only from
	// then.
	Started time.Time
	// Received is when the command arrived. The clock of the side to move stops at this time.
	Received time.Time
	// Now is when the command is decided. The next clock starts at this time.
	Now     time.Time
	Outages Outages
}

// At returns the Time for a command that arrives and is decided at now, with no outages.
func At(now time.Time) Time { return Time{Received: now, Now: now} }

// toMicrosecond truncates t to the precision of the store, so that a replayed game is identical to the original.
func toMicrosecond(t time.Time) time.Time { return time.UnixMicro(t.UnixMicro()).UTC() }

// An Outage is a period in which no server could commit to the database. It does not count against any clock.
type Outage struct{ From, To time.Time }

// Outages is a list of outages in chronological order. They do not overlap.
type Outages []Outage

// since returns the outages that ended after t.
func (all Outages) since(t time.Time) Outages {
	return all[sort.Search(len(all), func(i int) bool { return all[i].To.After(t) }):]
}

// Obsolete returns the oldest outages, which can no longer affect any game at the time until. The list must include
// every outage that began before that time. An outage is obsolete when the uptime after it exceeds the longest time
// allowed for a move: a game that has had no event since the outage is then overdue, even if the outage is excluded.
func (all Outages) Obsolete(until time.Time) Outages {
	const margin = 24 * time.Hour // Allows for clock skew between servers.
	var uptime time.Duration
	for i, o := range slices.Backward(all) {
		if o.To.Before(until) {
			uptime += until.Sub(o.To)
		}
		if uptime > MaxTime+margin {
			return all[:i+1]
		}
		if o.From.Before(until) {
			until = o.From
		}
	}
	return nil
}

// between returns the total outage time between from and to.
func (all Outages) between(from, to time.Time) (total time.Duration) {
	for _, o := range all.since(from) {
		total += max(0, min(o.To.Sub(from), to.Sub(from))-max(0, o.From.Sub(from)))
	}
	return total
}

// Deadline returns the time at which the side to move runs out of time, or at which a game that is still waiting for
// an opponent is canceled. It returns the zero time if the game is over or has no time limit.
// With nil outages, the result is the deadline that the API reports for this version, which never changes.
func (s *Snapshot) Deadline(outages Outages) time.Time { return s.deadlineFrom(s.Updated, outages) }

func (s *Snapshot) deadlineFrom(start time.Time, outages Outages) time.Time {
	allowed, limited := s.timeAllowed()
	if !limited {
		return time.Time{}
	}
	deadline := start.Add(allowed)
	for _, o := range outages.since(start) {
		if !o.From.Before(deadline) {
			break
		}
		deadline = deadline.Add(min(o.To.Sub(o.From), o.To.Sub(start)))
	}
	return deadline
}

// NextCheck returns the time at which an unfinished game must next be checked if nobody moves. The check is for a
// timeout or, if it is the computer's turn, for a move that the computer has failed to make.
func (s *Snapshot) NextCheck(outages Outages) time.Time {
	if s.ComputerToMove() != 0 {
		allowed, _ := s.timeAllowed()
		return s.Updated.Add(min(computerMoveTimeout, allowed/2))
	}
	return s.Deadline(outages)
}

// overdue reports whether the deadline had passed when a command arrived. The computer is never overdue, because only
// a problem on its server can make it late.
func (s *Snapshot) overdue(t Time) bool {
	deadline := s.deadlineFrom(s.turnStart(t), t.Outages)
	return !deadline.IsZero() && !t.Received.Before(deadline) && s.ComputerToMove() == 0
}

// turnStart returns the time from which the side to move is charged.
func (s *Snapshot) turnStart(t Time) time.Time {
	if t.Started.After(s.Updated) {
		return toMicrosecond(t.Started)
	}
	return s.Updated
}

// timeUsed returns the time from the start of the turn to the arrival of a command, excluding outages.
func (s *Snapshot) timeUsed(t Time) time.Duration {
	start, received := s.turnStart(t), toMicrosecond(t.Received)
	taken := max(0, received.Sub(start)-t.Outages.between(start, received))
	if s.overdue(t) { // The clock stops at the deadline, even if the timeout is detected later.
		taken, _ = s.timeAllowed()
	}
	return taken
}
