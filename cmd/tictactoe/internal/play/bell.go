package play

import "time"

// longWait is the time after which a waiting player has probably stopped looking at the terminal.
const longWait = 10 * time.Second

// A Bell decides when to ring the terminal bell: when the user's turn begins after a long wait.
// A nil Bell never rings.
type Bell struct {
	Off bool
	// since is when the wait began. It is zero during the user's turn.
	since time.Time
}

// NewBell returns a bell whose first wait begins now.
func NewBell() *Bell { return &Bell{since: time.Now()} }

// Rings reports whether to ring the bell for p. Call it for every position that is shown.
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
