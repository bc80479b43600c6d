package store

import (
	"fmt"
	"runtime"
	"sync"
)

// A Batcher gathers concurrent writes into one commit, so that they share the
// cost of making it durable. A lone write waits for no company.
type Batcher struct {
	store   Committer
	ready   chan struct{} // holds a token while next awaits the committer
	stopped chan struct{}

	mu     sync.Mutex
	next   *batch
	closed bool
}

type batch struct {
	writes  []Write
	done    chan struct{} // closed once applied and err are set
	applied []bool
	err     error
}

// NewBatcher starts a batcher, which must be the only caller of s.Commit.
func NewBatcher(s Committer) *Batcher {
	b := &Batcher{store: s, ready: make(chan struct{}, 1), stopped: make(chan struct{})}
	go b.run()
	return b
}

// Write returns once w is durable, or with ErrConflict or ErrUnavailable. It
// takes no context: whoever writes must learn the outcome, even if their own
// caller has gone. Each store bounds the time of a commit.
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
	mine, i := b.next, len(b.next.writes)
	mine.writes = append(mine.writes, w)
	b.mu.Unlock()

	<-mine.done
	switch {
	case mine.err != nil:
		return fmt.Errorf("%w: %w", ErrUnavailable, mine.err)
	case !mine.applied[i]:
		return ErrConflict
	}
	return nil
}

func (b *Batcher) run() {
	defer close(b.stopped)
	for range b.ready {
		runtime.Gosched() // Handlers that are about to write join this batch.
		b.mu.Lock()
		current := b.next
		b.next = nil
		b.mu.Unlock()

		current.applied, current.err = b.store.Commit(current.writes)
		close(current.done)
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
