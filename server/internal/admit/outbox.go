package admit

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// StallTimeout is the time that a client has to finish reading at least one of its unread replies.
	StallTimeout = 30 * time.Second
	// contendedStallTimeout replaces StallTimeout while other replies are waiting for buffer space.
	contendedStallTimeout = time.Second
	// contendedMaxAge is how long a single reply can stay unread while other replies are waiting for buffer space. It
	// applies even if the client is reading the connection's other replies.
	contendedMaxAge = 5 * time.Second
	// A call is blocked while it waits for buffer space or for the client to read. Each connection can always have
	// ownBlockedCalls of them. Any further ones count against the quota of the caller's address.
	ownBlockedCalls = 8
)

// An Outbox tracks the unread replies of one connection. All outboxes share the server's Backlog.
type Outbox struct {
	backlog *Backlog
	// disconnect closes the connection.
	disconnect func()
	// own is the buffer space that the connection can always use (ownBytes). pool limits how much more it can use
	// (connectionBytes).
	own     *semaphore.Weighted
	pool    *pool
	blocked atomic.Int32

	mu sync.Mutex
	// reservations is the set of reservations that hold bytes in the pools.
	reservations map[*Reservation]bool
	// unread maps each ticket to the number of queued replies that the client has not read. from is the address of the
	// client that the latest reply is for.
	unread map[Ticket]int
	from   Address
	// lastProgress is the last time that the client finished reading a reply or had no replies to read.
	lastProgress time.Time
	// checkScheduled is true if a timer is set to run checkProgress.
	checkScheduled, closed bool
}

// Open returns an outbox for a new connection. The outbox calls disconnect if the connection must be closed.
func (b *Backlog) Open(disconnect func()) *Outbox {
	return &Outbox{
		backlog: b, disconnect: disconnect, reservations: map[*Reservation]bool{}, unread: map[Ticket]int{},
		own: semaphore.NewWeighted(ownBytes), pool: newPool(connectionBytes),
	}
}

// countBlocked counts a call as blocked until unblock is called. Blocked calls are limited because their goroutines use
// memory. If the caller's address has too many, countBlocked closes the connection, since sending an error would only
// add another unread reply.
func (o *Outbox) countBlocked(from Address) (unblock func(), err error) {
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

// Write runs the given function, which can block until the client reads. Until the function returns, the outbox counts
// one unread reply.
func (o *Outbox) Write(from Address, write func() error) error {
	unblock, err := o.countBlocked(from)
	if err != nil {
		return err
	}
	defer unblock()
	defer o.MarkSent(o.MarkQueued(from))
	return write()
}

// A Ticket is the Unix time, in seconds, at which a reply was queued. It lets the outbox track the age of its oldest
// unread reply.
type Ticket int64

// MarkQueued records that a reply is waiting for the client to read it. Pass the returned ticket to MarkSent afterward.
func (o *Outbox) MarkQueued(from Address) Ticket {
	o.mu.Lock()
	defer o.mu.Unlock()
	now := time.Now()
	if len(o.unread) == 0 {
		o.lastProgress = now
	}
	ticket := Ticket(now.Unix())
	o.unread[ticket]++
	o.from = from
	if !o.checkScheduled {
		o.checkScheduled = true
		time.AfterFunc(contendedStallTimeout, o.checkProgress)
	}
	return ticket
}

// MarkSent records that a queued reply has been sent or dropped.
func (o *Outbox) MarkSent(ticket Ticket) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unread[ticket]--; o.unread[ticket] == 0 {
		delete(o.unread, ticket)
	}
	o.lastProgress = time.Now()
}

// checkProgress closes the connection if the client has stalled. Otherwise it schedules the next check, as long as
// there are unread replies.
func (o *Outbox) checkProgress() {
	o.mu.Lock()
	o.checkScheduled = len(o.unread) > 0 && !o.closed
	scheduled, from, stalledFor := o.checkScheduled, o.from, time.Since(o.lastProgress)
	var oldest time.Duration
	for ticket := range o.unread {
		oldest = max(oldest, time.Since(time.Unix(int64(ticket), 0)))
	}
	o.mu.Unlock()
	slow := stalledFor >= contendedStallTimeout || oldest >= contendedMaxAge
	if !scheduled {
		return
	}
	if stalledFor >= StallTimeout || (slow && o.backlog.othersAreWaiting(from)) {
		o.abort(from, "unread replies")
		return
	}
	time.AfterFunc(contendedStallTimeout, o.checkProgress)
}

// abort closes the connection and logs that it exceeded the limit named by what.
func (o *Outbox) abort(from Address, what string) {
	o.backlog.limitLogger.Record(&Error{What: what}, from, nil)
	o.disconnect()
	o.Close()
}

// Close releases the reservations of a connection that has closed.
func (o *Outbox) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for r := range o.reservations {
		r.releaseToPools()
	}
}
