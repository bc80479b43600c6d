package jobs

// Signal wakes the receiver of c, which must have a buffer of one. It never blocks: pending signals are coalesced.
func Signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// A Broadcast wakes any number of waiters, and allocates nothing while there are none. The caller must guard it
// with a mutex. The zero value is ready to use.
type Broadcast struct{ next chan struct{} }

// Next returns a channel that is closed at the next Wake.
func (b *Broadcast) Next() <-chan struct{} {
	if b.next == nil {
		b.next = make(chan struct{})
	}
	return b.next
}

// HasWaiters reports whether Next has been called since the last Wake.
func (b *Broadcast) HasWaiters() bool { return b.next != nil }

// Wake wakes the waiters.
func (b *Broadcast) Wake() {
	if b.next != nil {
		close(b.next)
		b.next = nil
	}
}
