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
	// While batches average busyBatchSize writes or more, one that is below the average waits up to
	// commitDelay for more. Otherwise a third of the commits under load would carry almost nothing.
	busyBatchSize = 8
	commitDelay   = time.Millisecond
)

// A Batcher gathers concurrent writes into one commit, so that they share the
// cost of making it durable. On a quiet server, a write is committed at once.
type Batcher struct {
	store Committer
	// ready holds next while it awaits its commit.
	ready   chan *batch
	stopped chan struct{}
	// tolerance is for the next commit. It is afterAbsence for the first, and for any
	// that follows a failure.
	tolerance, afterAbsence time.Duration
	failures                atomic.Int64

	mu   sync.Mutex
	next *batch
	// spare is the emptied list of an earlier batch, for the next to use.
	spare []Write
	// averageSize is a moving average of the writes in a batch.
	averageSize float64
	closed      bool
}

type batch struct {
	writes []Write
	// filled is closed once there are target writes. It is nil if the batch is not to wait for that.
	filled chan struct{}
	target int
	// done is closed once there is an outcome for each write.
	done     chan struct{}
	outcomes []error
}

// NewBatcher starts a batcher, which must be the only caller of s.Commit. Shared
// says that other servers commit to the same database.
func NewBatcher(s Committer, shared bool) *Batcher {
	b := &Batcher{store: s, ready: make(chan *batch, 1), stopped: make(chan struct{})}
	if shared {
		b.afterAbsence = peerTolerance
	}
	b.tolerance = b.afterAbsence
	go b.run()
	return b
}

// Write returns once w is durable, or has failed. It takes no context: whoever
// writes must learn the outcome, even if their own caller has gone. Each store
// bounds the time of a commit.
func (b *Batcher) Write(w Write) error {
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return fmt.Errorf("%w: it has been closed", ErrUnavailable)
	}
	if b.next == nil {
		b.open()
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

// open begins the next batch. The caller holds the mutex.
func (b *Batcher) open() {
	b.next = &batch{writes: b.spare, done: make(chan struct{})}
	b.spare = nil
	if b.averageSize >= busyBatchSize {
		b.next.filled, b.next.target = make(chan struct{}), int(b.averageSize)
	}
	b.ready <- b.next
}

// gather gives more writes a chance to join the batch.
func (b *batch) gather() {
	runtime.Gosched() // Handlers that are about to write go first.
	if b.filled != nil {
		select {
		case <-b.filled:
		case <-time.After(commitDelay):
		}
	}
}

// Failures counts the commits whose outcome is unknown.
func (b *Batcher) Failures() int64 { return b.failures.Load() }

// run commits each batch in turn.
func (b *Batcher) run() {
	defer close(b.stopped)
	var spare []Write
	for current := range b.ready {
		current.gather()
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

// commit returns the outcome of each write. If one of them meets damage, it fails alone.
func (b *Batcher) commit(writes []Write) []error {
	if len(writes) > maxCommitSize {
		return b.commitByHalves(writes)
	}
	applied, err := b.store.Commit(writes, b.tolerance)
	switch {
	case err == nil:
		b.tolerance = stallTolerance
	case errors.Is(err, ErrUnavailable):
		b.tolerance = b.afterAbsence
		b.failures.Add(1)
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
	if last := outcomes[len(outcomes)-1]; errors.Is(last, ErrUnavailable) { // Nobody need wait to learn that again.
		return append(outcomes, slices.Repeat([]error{last}, len(second))...)
	}
	return append(outcomes, b.commit(second)...)
}

// Close finishes the writes under way and refuses later ones.
func (b *Batcher) Close() {
	b.mu.Lock()
	b.closed = true
	close(b.ready)
	b.mu.Unlock()
	<-b.stopped
}
