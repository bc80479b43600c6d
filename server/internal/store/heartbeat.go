package store

import "time"

// Each commit stores its time as the heartbeat. If the gap since the previous heartbeat is longer than the tolerance
// that was passed to Commit, the commit records the gap as an outage, or extends an outage that ended where the gap
// begins. As a result, all servers see the same outages, and no outage is recorded while any server can commit.
//
// A heartbeat is either durable (written to disk) or idle (kept only in memory). A commit that applies no write
// normally stores an idle heartbeat, so that an idle server does not wear out the disk. An idle heartbeat proves that
// there was no gap, but not that a write would have succeeded. An outage therefore always begins at the last durable
// heartbeat.
const (
	// HeartbeatInterval is how often each server must commit, even if it has nothing to store.
	HeartbeatInterval = 500 * time.Millisecond
	// HeartbeatPrecision is how old the durable heartbeat must be before a commit updates it.
	HeartbeatPrecision = 100 * time.Millisecond
	// IdleHeartbeatInterval is how old the durable heartbeat must be before a commit that changes nothing updates it.
	IdleHeartbeatInterval = 50 * time.Second

	// nearDeadline is the time before and after a deadline during which every heartbeat is durable.
	nearDeadline = 10 * time.Minute

	// StallTolerance is the longest gap between commits that counts as a slow database rather than an outage.
	StallTolerance = 2 * time.Second
	// peerTolerance replaces StallTolerance on a shared store if this server has just started or its last commit
	// failed. Every working server commits once per HeartbeatInterval, so a gap longer than peerTolerance shows that
	// the other servers could not commit either.
	peerTolerance = 2 * HeartbeatInterval
)

var gameIsDueBetween = declareCondition(`EXISTS (SELECT 1 FROM games WHERE phase < 3 AND due_us BETWEEN $1 AND $2)`)

// DeadlineIsNear requires that some game is due within nearDeadline of now, in which case heartbeats must be durable.
// It ignores games that are long overdue. Such a game is one that no server can read, so it would otherwise keep the
// heartbeats durable forever.
func DeadlineIsNear(now time.Time) Condition {
	return gameIsDueBetween(now.Add(-nearDeadline).UnixMicro(), now.Add(nearDeadline).UnixMicro())
}
