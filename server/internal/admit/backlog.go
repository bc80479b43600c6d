package admit

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// These bound the memory that replies take until they have been sent.
const (
	// ownBytes is for each connection alone, so that others cannot delay its small replies.
	ownBytes = 16 << 10
	// A connection's further replies count against all three of these.
	connectionBytes = 16 << 20
	addressBytes    = 24 << 20
	totalBytes      = 64 << 20
)

// A Backlog bounds the replies that clients have not read, for each connection, for each address and in
// total. A reply that does not fit waits, and connections that have stopped reading are closed to make room.
type Backlog struct {
	total *share
	// blockedCalls counts the calls that are waiting for room or for their client, and queuedCalls
	// those of them that have yet to build their reply.
	blockedCalls, queuedCalls *Quota[Address]
	notices                   *Notices

	mu        sync.Mutex
	addresses map[Address]*share
}

// NewBacklog returns an empty backlog.
func NewBacklog(limits Limits, notices *Notices) *Backlog {
	return &Backlog{
		total: newShare(totalBytes), blockedCalls: limits.BlockedCalls, queuedCalls: limits.QueuedCalls,
		notices: notices, addresses: map[Address]*share{},
	}
}

// A share is a number of bytes that replies may take.
type share struct {
	bytes   *semaphore.Weighted
	waiting atomic.Int32
	// users counts the replies that hold or want some of an address's share. The backlog's mutex guards it.
	users int
}

func newShare(bytes int64) *share { return &share{bytes: semaphore.NewWeighted(bytes)} }

// acquire counts as waiting only if there is no room, because a waiting reply gets stalled connections closed.
func (s *share) acquire(ctx context.Context, bytes int64) error {
	if s.bytes.TryAcquire(bytes) {
		return nil
	}
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	return s.bytes.Acquire(ctx, bytes)
}

// shares are the three that a reply counts against: its connection's, its address's and the total.
type shares [3]*share

// tryAcquire takes bytes from all of the shares, or from none.
func (all shares) tryAcquire(bytes int64) bool {
	for i, s := range all {
		if !s.bytes.TryAcquire(bytes) {
			release(all[:i], bytes)
			return false
		}
	}
	return true
}

// acquire is tryAcquire, but waits.
func (all shares) acquire(ctx context.Context, bytes int64) error {
	for i, s := range all {
		if err := s.acquire(ctx, bytes); err != nil {
			release(all[:i], bytes)
			return err
		}
	}
	return nil
}

func release(some []*share, bytes int64) {
	for _, s := range some {
		s.bytes.Release(bytes)
	}
}

// enter returns an address's share. Follow it with leave.
func (b *Backlog) enter(from Address) *share {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.addresses[from]
	if s == nil {
		s = newShare(addressBytes)
		b.addresses[from] = s
	}
	s.users++
	return s
}

func (b *Backlog) leave(from Address) {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.addresses[from]
	if s.users--; s.users == 0 {
		delete(b.addresses, from)
	}
}

// othersAreWaiting reports whether replies are waiting for room that an address's connections could free.
func (b *Backlog) othersAreWaiting(from Address) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.addresses[from]
	return s != nil && (s.waiting.Load() > 0 || b.total.waiting.Load() > 0)
}
