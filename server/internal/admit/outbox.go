package admit

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// StallLimit is how long a connection may have replies to read without finishing any.
	StallLimit = 30 * time.Second
	// crowdedStallLimit takes its place while other replies are waiting for room.
	crowdedStallLimit = time.Second
	// ownBlockedCalls is how many calls of a connection may be blocked without counting against its address.
	ownBlockedCalls = 8
)

// An Outbox is one connection's part of a Backlog.
type Outbox struct {
	backlog *Backlog
	// disconnect closes the connection.
	disconnect func()
	own        *semaphore.Weighted
	share      *share
	blocked    atomic.Int32

	mu sync.Mutex
	// rooms is those that hold some of the shares.
	rooms map[*Room]bool
	// unread counts the replies that only the client is holding up, and from is where the latest is going.
	unread int
	from   Address
	// progressed is when a reply was last read, or when there were last none to read.
	progressed time.Time
	// watching says that checkProgress is due to run.
	watching, closed bool
}

// Open returns the outbox of a new connection.
func (b *Backlog) Open(disconnect func()) *Outbox {
	return &Outbox{backlog: b, disconnect: disconnect, own: semaphore.NewWeighted(ownBytes), share: newShare(connectionBytes)}
}

// A Room is the memory reserved for one reply.
type Room struct {
	outbox *Outbox
	from   Address
	bytes  int64
	// shares are unset if the bytes are the connection's own.
	shares shares
}

// ReserveAhead is Reserve for a call that has not done its work yet, and so can still be rejected.
func (o *Outbox) ReserveAhead(ctx context.Context, from Address, bytes int) (*Room, error) {
	if o.blocked.Load() >= ownBlockedCalls {
		release, err := o.backlog.queuedCalls.reserve(from)
		if err != nil {
			return nil, &Error{What: "calls at once whose replies are large", RetryAfter: time.Second}
		}
		defer release()
	}
	return o.Reserve(ctx, from, bytes)
}

// Reserve waits until there is room for a reply to a caller. Follow it with Release.
func (o *Outbox) Reserve(ctx context.Context, from Address, bytes int) (*Room, error) {
	r := &Room{outbox: o, from: from, bytes: min(int64(bytes), connectionBytes)}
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
	if o.rooms == nil {
		o.rooms = map[*Room]bool{}
	}
	o.rooms[r] = true
	if o.closed {
		r.releaseShares()
		return nil, context.Canceled
	}
	return r, nil
}

// wait acquires the room's bytes, and reports whether they are the connection's own.
func (r *Room) wait(ctx context.Context) (gotOwn bool, err error) {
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
		briefly, cancel := context.WithTimeout(ctx, crowdedStallLimit)
		gotOwn = r.outbox.own.Acquire(briefly, r.bytes) == nil
		cancel()
		if gotOwn || r.shares.tryAcquire(r.bytes) {
			return gotOwn, nil
		}
	}
	return false, ctx.Err()
}

// Shrink gives back what the room has beyond some bytes.
func (r *Room) Shrink(bytes int) {
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	if spare := r.bytes - int64(bytes); spare > 0 && r.outbox.rooms[r] {
		release(r.shares[:], spare)
		r.bytes -= spare
	}
}

// Release gives the room back.
func (r *Room) Release() {
	if r.shares == (shares{}) {
		r.outbox.own.Release(r.bytes)
		return
	}
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	r.releaseShares()
}

// releaseShares is for a caller that holds the outbox's mutex. It does nothing the second time.
func (r *Room) releaseShares() {
	if o := r.outbox; o.rooms[r] {
		delete(o.rooms, r)
		release(r.shares[:], r.bytes)
		o.backlog.leave(r.from)
	}
}

// block counts a call as blocked, since its goroutine takes memory too. If the caller's address has too
// many, it closes the connection: an error would only be one more reply to wait for.
func (o *Outbox) block(from Address) (unblock func(), err error) {
	quota := o.backlog.blockedCalls
	if o.blocked.Add(1) <= ownBlockedCalls {
		quota = nil
	}
	if err := quota.Take(from); err != nil {
		o.blocked.Add(-1)
		o.abort(from, "calls waiting for their replies to be read")
		return nil, context.Canceled
	}
	return func() {
		o.blocked.Add(-1)
		quota.Return(from)
	}, nil
}

// Write makes a write that blocks until the client has read enough.
func (o *Outbox) Write(from Address, write func() error) error {
	unblock, err := o.block(from)
	if err != nil {
		return err
	}
	defer unblock()
	o.Queued(from)
	defer o.Sent()
	return write()
}

// Queued says that a reply is waiting for the client to read it. Follow it with Sent.
func (o *Outbox) Queued(from Address) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unread == 0 {
		o.progressed = time.Now()
	}
	o.unread++
	o.from = from
	if !o.watching {
		o.watching = true
		time.AfterFunc(crowdedStallLimit, o.checkProgress)
	}
}

// Sent says that a queued reply has been sent or dropped.
func (o *Outbox) Sent() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unread--; o.unread > 0 {
		o.progressed = time.Now()
	}
}

func (o *Outbox) checkProgress() {
	o.mu.Lock()
	o.watching = o.unread > 0 && !o.closed
	watching, from, stalledFor := o.watching, o.from, time.Since(o.progressed)
	o.mu.Unlock()
	switch {
	case !watching:
	case stalledFor >= StallLimit, stalledFor >= crowdedStallLimit && o.backlog.othersAreWaiting(from):
		o.abort(from, "unread replies")
	default:
		time.AfterFunc(crowdedStallLimit, o.checkProgress)
	}
}

// abort closes the connection for having too many of something.
func (o *Outbox) abort(from Address, what string) {
	o.backlog.notices.Note(&Error{What: what}, from, nil)
	o.disconnect()
	o.Close()
}

// Close releases the rooms of a connection that has closed.
func (o *Outbox) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for r := range o.rooms {
		r.releaseShares()
	}
}
