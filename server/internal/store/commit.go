package store

import "time"

// Each commit leaves the time in the store, as its pulse. A commit that finds the
// pulse older than its tolerance first records the gap as an outage. So every
// server learns of the same outages, and none is recorded while any can commit.
// A gap that begins where the last outage ended extends that one.
const (
	// PulseInterval is how often each server must commit, even if only an empty Write.
	PulseInterval = 500 * time.Millisecond
	// PulsePrecision is how old the pulse must be before a commit renews it.
	PulsePrecision = 100 * time.Millisecond

	// stallTolerance is the longest gap that counts as a slow store rather than a
	// stalled one.
	stallTolerance = 2 * time.Second
	// peerTolerance holds where this server is known to have been out, since it has
	// just started or its last commit failed. A longer gap shows that the others were too.
	peerTolerance = 2 * PulseInterval
)

// A PartialError is the error of a commit in which some writes were still made durable.
type PartialError struct {
	Applied []bool
	Err     error
}

func (e *PartialError) Error() string { return e.Err.Error() }

func (e *PartialError) Unwrap() error { return e.Err }

// A Committer is the writing half of a store.
type Committer interface {
	// Commit makes writes durable, in order and in one transaction, and reports
	// for each whether its conditions held. It has one caller at a time.
	Commit(writes []Write, tolerance time.Duration) (applied []bool, err error)
}
