package store

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxCommitSize caps the writes in one transaction, so that a slow commit is not recorded as an outage.
	maxCommitSize = 1024
	// busyBatchSize is the average number of writes per batch at which the server counts as busy.
	busyBatchSize = 8
	// commitDelay is how long a batch on a busy server can wait to reach the average size. Without the delay, a third
	// of the commits under load would be almost empty.
	commitDelay = time.Millisecond
)

// A Batcher implements group commit: it collects concurrent writes into one transaction, so that they share the
// cost of making it durable. On a lightly loaded server, a write is committed immediately.
type Batcher struct {
	store Committer
	// ready holds the next batch until run is free to commit it.
	ready   chan *batch
	stopped chan struct{}
	// tolerance is the longest gap before the next commit that does not count as an outage. It is normally
	// StallTolerance. For the first commit, and for a commit that follows ErrUnavailable, it is recoveryTolerance,
	// which is peerTolerance on a shared store and zero otherwise.
	tolerance, recoveryTolerance time.Duration
	unknownOutcomes              atomic.Int64

	mu   sync.Mutex
	next *batch
	// spare is the emptied slice of an earlier batch, which the next batch reuses.
	spare []Write
	// averageSize is an exponential moving average of the number of writes in a batch.
	averageSize float64
	closed      bool
}

type batch struct {
	writes []Write
	// filled is closed when len(writes) reaches target. It is nil if the batch does not wait for more writes.
	filled chan struct{}
	target int
	// done is closed once there is an outcome for each write.
	done     chan struct{}
	outcomes []error
}

// NewBatcher starts a batcher, which must be the only caller of s.Commit. Set shared if other servers commit to
// the same database.
func NewBatcher(s Committer, shared bool) *Batcher {
	b := &Batcher{store: s, ready: make(chan *batch, 1), stopped: make(chan struct{})}
	if shared {
		b.recoveryTolerance = peerTolerance
	}
	b.tolerance = b.recoveryTolerance
	go b.run()
	return b
}

// Write returns after the Committer has committed w or failed. It takes no context, because the caller must learn the
// outcome even if its own client has disconnected. Each store limits the duration of a commit.
func (b *Batcher) Write(w Write) error {
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return fmt.Errorf("%w: it has been closed", ErrUnavailable)
	}
	if _, groups := b.store.(GroupCommitter); groups {
		defer b.mu.Unlock()
		return b.commit([]Write{w})[0]
	}
	if b.next == nil {
		b.startBatch()
	}
	joined := b.next
	i := len(joined.writes)
	joined.writes = append(joined.writes, w)
	if len(joined.writes) == joined.target {
		close(joined.filled)
	}
	b.mu.Unlock()

	<-joined.done
	return joined.outcomes[i]
}

// startBatch starts the next batch. The caller must hold b.mu.
func (b *Batcher) startBatch() {
	b.next = &batch{writes: b.spare, done: make(chan struct{})}
	b.spare = nil
	if b.averageSize >= busyBatchSize {
		b.next.filled, b.next.target = make(chan struct{}), int(b.averageSize)
	}
	b.ready <- b.next
}

// waitForWrites gives more writes a chance to join the batch.
func (b *batch) waitForWrites() {
	runtime.Gosched() // Let handlers that are about to write run first.
	if b.filled != nil {
		select {
		case <-b.filled:
		case <-time.After(commitDelay):
		}
	}
}

// UnknownOutcomes returns the number of commits so far whose outcome is unknown.
func (b *Batcher) UnknownOutcomes() int64 { return b.unknownOutcomes.Load() }

// run commits the batches one at a time.
func (b *Batcher) run() {
	defer close(b.stopped)
	var spare []Write
	for current := range b.ready {
		current.waitForWrites()
		b.mu.Lock()
		b.next, b.spare = nil, spare
		b.averageSize += (float64(len(current.writes)) - b.averageSize) / 8
		b.mu.Unlock()

		current.outcomes = b.commit(current.writes)
		close(current.done)
		clear(current.writes)
		spare = current.writes[:0]
	}
}

// commit commits writes and returns the outcome of each. If the commit fails because of corruption, it is retried
// in halves, so that only the writes that touch the corrupt data fail.
func (b *Batcher) commit(writes []Write) []error {
	if len(writes) > maxCommitSize {
		return b.commitByHalves(writes)
	}
	applied, err := b.store.Commit(writes, b.tolerance)
	switch {
	case err == nil:
		b.tolerance = StallTolerance
	case errors.Is(err, ErrUnavailable):
		b.tolerance = b.recoveryTolerance
		b.unknownOutcomes.Add(1)
	case errors.Is(err, ErrDamaged) && len(writes) > 1:
		return b.commitByHalves(writes)
	}
	outcomes := slices.Repeat([]error{err}, len(writes))
	for i, ok := range applied {
		if !ok {
			outcomes[i] = ErrConflict
		}
	}
	if partial, ok := errors.AsType[*PartialError](err); ok {
		for i, ok := range partial.Applied {
			if ok {
				outcomes[i] = nil
			}
		}
	}
	return outcomes
}

func (b *Batcher) commitByHalves(writes []Write) []error {
	first, second := writes[:len(writes)/2], writes[len(writes)/2:]
	outcomes := b.commit(first)
	// If the database is unavailable, fail the second half without waiting for another timeout.
	if last := outcomes[len(outcomes)-1]; errors.Is(last, ErrUnavailable) {
		return append(outcomes, slices.Repeat([]error{last}, len(second))...)
	}
	return append(outcomes, b.commit(second)...)
}

// Close waits for pending writes to finish. Later writes fail with ErrUnavailable.
func (b *Batcher) Close() {
	b.mu.Lock()
	b.closed = true
	close(b.ready)
	b.mu.Unlock()
	<-b.stopped
}
