package admit

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Limits on the memory that replies can use until they have been sent.
const (
	// ownBytes is set aside for each connection, so that other connections cannot delay its small replies.
	ownBytes = 16 << 10
	// A reply that does not fit in ownBytes counts against each of the three limits below.
	connectionBytes = 16 << 20
	addressBytes    = 24 << 20
	totalBytes      = 64 << 20
)

// A Backlog limits the memory used by replies that clients have not read yet: for each connection, for each address and
// in total. A reply that does not fit waits for buffer space. Connections that have stopped reading are closed to free
// that space.
type Backlog struct {
	total *pool
	// blockedCalls counts the calls that are waiting for buffer space or for their client to read. queuedCalls counts
	// the blocked calls that have not built their reply yet.
	blockedCalls, queuedCalls *Quota[Address]
	limitLogger               *LimitLogger

	mu        sync.Mutex
	addresses map[Address]*pool
}

// newBacklog returns an empty backlog.
func newBacklog(limits Limits, limitLogger *LimitLogger) *Backlog {
	return &Backlog{
		total: newPool(totalBytes), blockedCalls: limits.BlockedCalls, queuedCalls: limits.QueuedCalls,
		limitLogger: limitLogger, addresses: map[Address]*pool{},
	}
}

// A pool is an amount of buffer space from which replies reserve bytes.
type pool struct {
	bytes   *semaphore.Weighted
	waiting atomic.Int32
	// users counts the replies that hold or are waiting for bytes in an address's pool. It is guarded by Backlog.mu.
	users int
}

func newPool(bytes int64) *pool { return &pool{bytes: semaphore.NewWeighted(bytes)} }

// acquire reserves bytes, and waits if necessary. It counts the reply as waiting only if the pool is full, because a
// waiting reply causes stalled connections to be closed.
func (p *pool) acquire(ctx context.Context, bytes int64) error {
	if p.bytes.TryAcquire(bytes) {
		return nil
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	return p.bytes.Acquire(ctx, bytes)
}

// pools holds the three pools that a reply counts against: its connection's, its address's and the server's.
type pools [3]*pool

// tryAcquire reserves bytes in all of the pools or in none, without waiting.
func (all pools) tryAcquire(bytes int64) bool {
	for i, p := range all {
		if !p.bytes.TryAcquire(bytes) {
			release(all[:i], bytes)
			return false
		}
	}
	return true
}

// acquire is like tryAcquire, but waits for buffer space.
func (all pools) acquire(ctx context.Context, bytes int64) error {
	for i, p := range all {
		if err := p.acquire(ctx, bytes); err != nil {
			release(all[:i], bytes)
			return err
		}
	}
	return nil
}

func release(some []*pool, bytes int64) {
	for _, p := range some {
		p.bytes.Release(bytes)
	}
}

// retainPool returns an address's pool and increments its reference count. Call releasePool when done.
func (b *Backlog) retainPool(from Address) *pool {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.addresses[from]
	if p == nil {
		p = newPool(addressBytes)
		b.addresses[from] = p
	}
	p.users++
	return p
}

func (b *Backlog) releasePool(from Address) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.addresses[from]
	if p.users--; p.users == 0 {
		delete(b.addresses, from)
	}
}

// othersAreWaiting reports whether any reply is waiting for buffer space that closing the address's connections could
// free.
func (b *Backlog) othersAreWaiting(from Address) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.addresses[from]
	return p != nil && (p.waiting.Load() > 0 || b.total.waiting.Load() > 0)
}
