package admit

import (
	"context"
	"time"
)

// A Reservation is the memory reserved for one reply.
type Reservation struct {
	outbox *Outbox
	from   Address
	bytes  int64
	// shares are unset if the bytes are the connection's own.
	shares shares
}

// ReserveAhead is Reserve for a call that has not done its work yet, and so can still be rejected.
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

// Reserve waits until there is room for a reply to a caller. Follow it with Release.
func (o *Outbox) Reserve(ctx context.Context, from Address, bytes int) (*Reservation, error) {
	r := &Reservation{outbox: o, from: from, bytes: min(int64(bytes), connectionBytes)}
	if o.own.TryAcquire(r.bytes) {
		return r, nil
	}
	r.shares = shares{o.share, o.backlog.enter(from), o.backlog.total}
	if !r.shares.tryAcquire(r.bytes) {
		if gotOwn, err := r.wait(ctx); gotOwn || err != nil {
			o.backlog.leave(from)
			r.shares = shares{}
			return r, err
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reservations[r] = true
	if o.closed {
		r.releaseShares()
		return nil, context.Canceled
	}
	return r, nil
}

// wait acquires the reservation's bytes, and reports whether they are the connection's own.
func (r *Reservation) wait(ctx context.Context) (gotOwn bool, err error) {
	unblock, err := r.outbox.block(r.from)
	if err != nil {
		return false, err
	}
	defer unblock()
	if r.bytes > ownBytes {
		return false, r.shares.acquire(ctx, r.bytes)
	}
	// A small reply does not queue behind those of other connections.
	for ctx.Err() == nil {
		briefly, cancel := context.WithTimeout(ctx, contendedStallLimit)
		gotOwn = r.outbox.own.Acquire(briefly, r.bytes) == nil
		cancel()
		if gotOwn || r.shares.tryAcquire(r.bytes) {
			return gotOwn, nil
		}
	}
	return false, ctx.Err()
}

// Shrink gives back what is reserved beyond some bytes.
func (r *Reservation) Shrink(bytes int) {
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	if spare := r.bytes - int64(bytes); spare > 0 && r.outbox.reservations[r] {
		release(r.shares[:], spare)
		r.bytes -= spare
	}
}

// Release gives the room back.
func (r *Reservation) Release() {
	if r.shares == (shares{}) {
		r.outbox.own.Release(r.bytes)
		return
	}
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	r.releaseShares()
}

// releaseShares is for a caller that holds the outbox's mutex. It does nothing the second time.
func (r *Reservation) releaseShares() {
	if o := r.outbox; o.reservations[r] {
		delete(o.reservations, r)
		release(r.shares[:], r.bytes)
		o.backlog.leave(r.from)
	}
}
