package admit

import (
	"context"
	"time"
)

// A Reservation is the buffer space reserved for one reply.
type Reservation struct {
	outbox *Outbox
	from   Address
	bytes  int64
	// pools is the zero value if the bytes come from the connection's own space (ownBytes).
	pools pools
}

// ReserveAhead is like Reserve, but for a call that has not done its work yet, and so can still be rejected. It returns
// an *Error if the caller's address has too many calls waiting for buffer space.
func (o *Outbox) ReserveAhead(ctx context.Context, from Address, bytes int) (*Reservation, error) {
	if o.blocked.Load() >= ownBlockedCalls {
		release, err := o.backlog.queuedCalls.reserve(from)
		if err != nil {
			return nil, &Error{What: "concurrent calls with large replies", RetryAfter: time.Second}
		}
		defer release()
	}
	return o.Reserve(ctx, from, bytes)
}

// Reserve waits until there is buffer space for a reply, and reserves it. Call Release when the reply has been sent.
func (o *Outbox) Reserve(ctx context.Context, from Address, bytes int) (*Reservation, error) {
	r := &Reservation{outbox: o, from: from, bytes: min(int64(bytes), connectionBytes)}
	if o.own.TryAcquire(r.bytes) {
		return r, nil
	}
	r.pools = pools{o.pool, o.backlog.retainPool(from), o.backlog.total}
	if !r.pools.tryAcquire(r.bytes) {
		gotOwn, err := r.wait(ctx)
		if err != nil {
			o.backlog.releasePool(from)
			return nil, err
		}
		if gotOwn {
			o.backlog.releasePool(from)
			r.pools = pools{}
			return r, nil
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reservations[r] = true
	if o.closed {
		r.releaseToPools()
		return nil, context.Canceled
	}
	return r, nil
}

// wait blocks until it has acquired the reservation's bytes. It reports whether they came from the connection's own
// space.
func (r *Reservation) wait(ctx context.Context) (gotOwn bool, err error) {
	unblock, err := r.outbox.countBlocked(r.from)
	if err != nil {
		return false, err
	}
	defer unblock()
	if r.bytes > ownBytes {
		return false, r.pools.acquire(ctx, r.bytes)
	}
	// A small reply waits for its connection's own space, so that it does not queue behind other connections.
	for ctx.Err() == nil {
		attemptCtx, cancel := context.WithTimeout(ctx, contendedStallTimeout)
		gotOwn = r.outbox.own.Acquire(attemptCtx, r.bytes) == nil
		cancel()
		if gotOwn || r.pools.tryAcquire(r.bytes) {
			return gotOwn, nil
		}
	}
	return false, ctx.Err()
}

// Shrink reduces the reservation to the given size, and releases the rest. It affects only bytes held in the pools.
func (r *Reservation) Shrink(bytes int) {
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	if spare := r.bytes - int64(bytes); spare > 0 && r.outbox.reservations[r] {
		release(r.pools[:], spare)
		r.bytes -= spare
	}
}

// Release frees the reserved buffer space.
func (r *Reservation) Release() {
	if r.pools == (pools{}) {
		r.outbox.own.Release(r.bytes)
		return
	}
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	r.releaseToPools()
}

// releaseToPools returns the reservation's bytes to the pools. It is idempotent. The caller must hold Outbox.mu.
func (r *Reservation) releaseToPools() {
	if o := r.outbox; o.reservations[r] {
		delete(o.reservations, r)
		release(r.pools[:], r.bytes)
		o.backlog.releasePool(r.from)
	}
}
