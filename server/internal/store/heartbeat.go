package store

import "time"

// Each commit leaves its time in the store as the heartbeat. A commit that finds the heartbeat older than
// its tolerance records the gap as an outage, or extends one that ended where the gap begins. So every
// server learns of the same outages, and none is recorded while any server can commit.
//
// A commit in which no write takes effect keeps its heartbeat in the database's memory, so that an idle
// server does not wear out a disk. That can show that there was no gap. It cannot show that a write would
// have succeeded, so an outage always begins at the last durable heartbeat.
const (
	// HeartbeatInterval is how often each server must commit, even if it has nothing to store.
	HeartbeatInterval = 500 * time.Millisecond
	// HeartbeatPrecision is how old the durable heartbeat must be before a commit renews it.
	HeartbeatPrecision = 100 * time.Millisecond
	// IdleHeartbeatInterval is how old it must be before a commit that changes nothing renews it.
	IdleHeartbeatInterval = 50 * time.Second

	// nearDeadline is how close a deadline must be for every heartbeat to be durable.
	nearDeadline = 10 * time.Minute

	// stallTolerance is the longest gap that counts as a slow store rather than a stalled one.
	stallTolerance = 2 * time.Second
	// peerTolerance applies when this server has just started, or its last commit failed. A longer gap
	// shows that the other servers could not commit either.
	peerTolerance = 2 * HeartbeatInterval
)

var gameIsDueBetween = declareCondition(`EXISTS (SELECT 1 FROM games WHERE phase < 3 AND due_us BETWEEN $1 AND $2)`)

// DeadlineIsNear holds if a heartbeat must be durable. It ignores games that are long overdue, which are
// those that no server can read.
func DeadlineIsNear(now time.Time) Condition {
	return gameIsDueBetween(now.Add(-nearDeadline).UnixMicro(), now.Add(nearDeadline).UnixMicro())
}
