package play

import "time"

// longWait is long enough for a player to have looked away.
const longWait = 10 * time.Second

// A Bell tells of a turn that comes after a long wait. A nil one never does.
type Bell struct {
	Off bool
	// since is when the wait began. It is zero during the user's turn.
	since time.Time
}

// NewBell returns a bell whose first wait begins now.
func NewBell() *Bell { return &Bell{since: time.Now()} }

// Rings is given each position as it is shown, and reports whether to ring for it.
func (b *Bell) Rings(p Position) bool {
	if b == nil || b.Off {
		return false
	}
	waiting := !b.since.IsZero()
	if !p.MyTurn() {
		if !waiting {
			b.since = time.Now()
		}
		return false
	}
	rings := waiting && time.Since(b.since) >= longWait
	b.since = time.Time{}
	return rings
}
