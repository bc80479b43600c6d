package admit

import (
	"fmt"
	"sync"
	"time"
)

// A Quota limits how many of something each caller, and all together, may hold
// at once. It remembers only those who hold some.
type Quota[K comparable] struct {
	what        string
	each, total int

	mu   sync.Mutex
	held map[K]int
	sum  int
}

// NewQuota returns a quota.
func NewQuota[K comparable](what string, each, total int) *Quota[K] {
	return &Quota[K]{what: what, each: each, total: total, held: map[K]int{}}
}

// Take gives a caller one more, which they must Return, or returns an *Error.
func (q *Quota[K]) Take(caller K) error {
	if q == nil {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.sum >= q.total {
		return &Error{What: q.what + " on this server", Quota: true, RetryAfter: time.Second}
	} else if q.held[caller] >= q.each {
		return q.refusal()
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

// Return undoes a Take.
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

// reserve is Take, with the Return that goes with it.
func (q *Quota[K]) reserve(caller K) (release func(), err error) {
	return func() { q.Return(caller) }, q.Take(caller)
}

func (q *Quota[K]) refusal() error {
	return &Error{What: fmt.Sprintf("%s: the limit is %d", q.what, q.each), Quota: true, RetryAfter: time.Second}
}
