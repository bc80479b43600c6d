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
	// contendedStallLimit takes its place while other replies are waiting for room.
	contendedStallLimit = time.Second
	// contendedAgeLimit is how long any one reply may then stay unread, however many others are read.
	contendedAgeLimit = 5 * time.Second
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
	// reservations is those that hold some of the shares.
	reservations map[*Reservation]bool
	// unread counts the replies that only the client is holding up, and from is where the latest is going.
	unread map[Ticket]int
	from   Address
	// progressed is when a reply was last read, or when there were last none to read.
	progressed time.Time
	// watching says that checkProgress is due to run.
	watching, closed bool
}

// Open returns the outbox of a new connection.
func (b *Backlog) Open(disconnect func()) *Outbox {
	return &Outbox{
		backlog: b, disconnect: disconnect, reservations: map[*Reservation]bool{}, unread: map[Ticket]int{},
		own: semaphore.NewWeighted(ownBytes), share: newShare(connectionBytes),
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
	defer o.Sent(o.Queued(from))
	return write()
}

// A Ticket stands for a queued reply. It is the second in which the reply was queued.
type Ticket int64

// Queued says that a reply is waiting for the client to read it. Follow it with Sent.
func (o *Outbox) Queued(from Address) Ticket {
	o.mu.Lock()
	defer o.mu.Unlock()
	now := time.Now()
	if len(o.unread) == 0 {
		o.progressed = now
	}
	ticket := Ticket(now.Unix())
	o.unread[ticket]++
	o.from = from
	if !o.watching {
		o.watching = true
		time.AfterFunc(contendedStallLimit, o.checkProgress)
	}
	return ticket
}

// Sent says that a queued reply has been sent or dropped.
func (o *Outbox) Sent(ticket Ticket) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unread[ticket]--; o.unread[ticket] == 0 {
		delete(o.unread, ticket)
	}
	o.progressed = time.Now()
}

func (o *Outbox) checkProgress() {
	o.mu.Lock()
	o.watching = len(o.unread) > 0 && !o.closed
	watching, from, stalledFor := o.watching, o.from, time.Since(o.progressed)
	var oldest time.Duration
	for ticket := range o.unread {
		oldest = max(oldest, time.Since(time.Unix(int64(ticket), 0)))
	}
	o.mu.Unlock()
	slow := stalledFor >= contendedStallLimit || oldest >= contendedAgeLimit
	switch {
	case !watching:
	case stalledFor >= StallLimit, slow && o.backlog.othersAreWaiting(from):
		o.abort(from, "unread replies")
	default:
		time.AfterFunc(contendedStallLimit, o.checkProgress)
	}
}

// abort closes the connection for having too many of something.
func (o *Outbox) abort(from Address, what string) {
	o.backlog.notices.Note(&Error{What: what}, from, nil)
	o.disconnect()
	o.Close()
}

// Close releases the reservations of a connection that has closed.
func (o *Outbox) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for r := range o.reservations {
		r.releaseShares()
	}
}
