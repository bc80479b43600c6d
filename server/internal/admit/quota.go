package admit

import (
	"fmt"
	"sync"
	"time"
)

// A Quota limits how many units of a resource can be held at once, by each caller and by all callers together. It keeps
// state only for callers that hold at least one unit. A nil *Quota has no limit.
type Quota[K comparable] struct {
	what             string
	perCaller, total int

	mu   sync.Mutex
	held map[K]int
	sum  int
}

// newQuota returns a quota with a limit of perCaller units for each caller, and of total units for all callers
// together. what names the resource in errors.
func newQuota[K comparable](what string, perCaller, total int) *Quota[K] {
	return &Quota[K]{what: what, perCaller: perCaller, total: total, held: map[K]int{}}
}

// Take acquires one unit for a caller, or returns an *Error. After a successful Take, call Return.
func (q *Quota[K]) Take(caller K) error {
	if q == nil {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.sum >= q.total {
		return &Error{What: q.what + " on this server", IsQuota: true, RetryAfter: time.Second}
	} else if q.held[caller] >= q.perCaller {
		return q.limitError()
	}
	q.held[caller]++
	q.sum++
	return nil
}

func (q *Quota[K]) heldBy(caller K) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.held[caller]
}

// Return releases a unit that was acquired with Take.
func (q *Quota[K]) Return(caller K) {
	if q == nil {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.sum--
	q.held[caller]--
	if q.held[caller] == 0 {
		delete(q.held, caller)
	}
}

// reserve is like Take, but also returns a function that calls Return. Call that function only if err is nil.
func (q *Quota[K]) reserve(caller K) (release func(), err error) {
	return func() { q.Return(caller) }, q.Take(caller)
}

func (q *Quota[K]) limitError() error {
	return &Error{What: fmt.Sprintf("%s: the limit is %d", q.what, q.perCaller), IsQuota: true, RetryAfter: time.Second}
}
