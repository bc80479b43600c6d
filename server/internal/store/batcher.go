package store

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

// A Batcher gathers concurrent writes into one commit, so that they share the
// cost of making it durable. A lone write is committed at once.
type Batcher struct {
	store Committer
	// ready holds a token while next awaits its commit.
	ready   chan struct{}
	stopped chan struct{}

	mu     sync.Mutex
	next   *batch
	closed bool
}

type batch struct {
	writes []Write
	// done is closed once applied and err are set.
	done    chan struct{}
	applied []bool
	err     error
}

// NewBatcher starts a batcher, which must be the only caller of s.Commit. Shared
// says that other servers commit to the same database.
func NewBatcher(s Committer, shared bool) *Batcher {
	b := &Batcher{store: s, ready: make(chan struct{}, 1), stopped: make(chan struct{})}
	if shared {
		go b.run(peerTolerance)
	} else {
		go b.run(0)
	}
	return b
}

// Write returns once w is durable, or has failed. It takes no context: whoever
// writes must learn the outcome, even if their own caller has gone. Each store
// bounds the time of a commit.
func (b *Batcher) Write(w Write) error {
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return fmt.Errorf("%w: it is closed", ErrUnavailable)
	}
	if b.next == nil {
		b.next = &batch{done: make(chan struct{})}
		b.ready <- struct{}{}
	}
	joined := b.next
	i := len(joined.writes)
	joined.writes = append(joined.writes, w)
	b.mu.Unlock()

	<-joined.done
	if joined.err == nil && !joined.applied[i] {
		return ErrConflict
	}
	return joined.err
}

// run commits each batch in turn. The first commit, and any that follows a
// failure, has the tolerance afterAbsence.
func (b *Batcher) run(afterAbsence time.Duration) {
	defer close(b.stopped)
	tolerance := afterAbsence
	for range b.ready {
		runtime.Gosched() // Handlers that are about to write join this batch.
		b.mu.Lock()
		current := b.next
		b.next = nil
		b.mu.Unlock()

		current.applied, current.err = b.store.Commit(current.writes, tolerance)
		close(current.done)
		tolerance = stallTolerance
		if errors.Is(current.err, ErrUnavailable) {
			tolerance = afterAbsence
		}
	}
}

// Close finishes the writes under way and refuses later ones.
func (b *Batcher) Close() {
	b.mu.Lock()
	b.closed = true
	close(b.ready)
	b.mu.Unlock()
	<-b.stopped
}
