package match

import (
	"slices"
	"sort"
	"time"
)

const (
	// joinTimeout is how long a game waits for its second player.
	joinTimeout = 24 * time.Hour
	// computerPatience is how long the computer's move may be awaited before its
	// turn counts as dropped.
	computerPatience = 2 * time.Second
)

// Time is all that a decision knows of time.
type Time struct {
	// Asked is when the command arrived, which is when its player's clock stops.
	Asked time.Time
	// Now is when it is decided, which is when the next clock starts.
	Now     time.Time
	Outages Outages
}

// At returns the time of a command that is decided as it arrives, with no outages.
func At(now time.Time) Time { return Time{Asked: now, Now: now} }

// toMicrosecond keeps of a time what a store does, so that a replay equals the original.
func toMicrosecond(t time.Time) time.Time { return time.UnixMicro(t.UnixMicro()).UTC() }

// An Outage is a time in which nobody could move. It is charged to nobody.
type Outage struct{ From, To time.Time }

// Outages are in order, and do not overlap.
type Outages []Outage

// since returns the outages that ended after t.
func (all Outages) since(t time.Time) Outages {
	return all[sort.Search(len(all), func(i int) bool { return all[i].To.After(t) }):]
}

// Obsolete returns the earliest outages, which can no longer change a game: they are followed by more
// uptime than any move is allowed, so a game that has waited since then is overdue without them too.
// Every outage that began before until must be in the list.
func (all Outages) Obsolete(until time.Time) Outages {
	const margin = 24 * time.Hour // This covers the difference between the clocks of servers.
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

// between returns how much of the time from one moment to another was an outage.
func (all Outages) between(from, to time.Time) (total time.Duration) {
	for _, o := range all.since(from) {
		total += max(0, min(o.To.Sub(from), to.Sub(from))-max(0, o.From.Sub(from)))
	}
	return total
}

// Deadline returns when the side to move runs out of time, or a game that nobody
// joins is cancelled. With nil outages it is the deadline that the API reports for this
// version, which never changes. It is zero for a game that is over or has no limit.
func (s *Snapshot) Deadline(outages Outages) time.Time {
	allowed, limited := s.allowance()
	if !limited {
		return time.Time{}
	}
	deadline := s.Updated.Add(allowed)
	for _, o := range outages.since(s.Updated) {
		if !o.From.Before(deadline) {
			break
		}
		deadline = deadline.Add(min(o.To.Sub(o.From), o.To.Sub(s.Updated)))
	}
	return deadline
}

// Due returns when an unfinished game next needs attention if nobody moves.
func (s *Snapshot) Due(outages Outages) time.Time {
	if s.ComputerToMove() != 0 {
		allowed, _ := s.allowance()
		return s.Updated.Add(min(computerPatience, allowed/2))
	}
	return s.Deadline(outages)
}

// overdue reports whether time had run out when a command arrived. The computer
// never loses on time, since only its server can make it late.
func (s *Snapshot) overdue(t Time) bool {
	deadline := s.Deadline(t.Outages)
	return !deadline.IsZero() && !t.Asked.Before(deadline) && s.ComputerToMove() == 0
}

// charge returns how long the side to move had taken when a command arrived.
func (s *Snapshot) charge(t Time) time.Duration {
	asked := toMicrosecond(t.Asked)
	taken := max(0, asked.Sub(s.Updated)-t.Outages.between(s.Updated, asked))
	if s.overdue(t) { // The clock stopped at the deadline, however late that is noticed.
		taken, _ = s.allowance()
	}
	return taken
}
