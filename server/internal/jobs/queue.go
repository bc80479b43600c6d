package jobs

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// unreadableDelay is how long a key is skipped after its step has met data that it cannot read. The work
// stays due in the store, which may be repaired, or shared with a newer server that can read it.
const unreadableDelay = time.Minute

// A Job is one kind of work, which is done in steps for each of its keys.
type Job[K comparable] struct {
	// Find returns the keys that have work in the store. Reader.NextDue must take that work into account.
	Find func(ctx context.Context, now time.Time) ([]K, error)
	// Step does some of a key's work, and reports whether there may be more. A step that loses a race is
	// retried. After any other error, the key waits until it is found again.
	Step func(ctx context.Context, key K) (more bool, err error)
	// Workers is how many keys may take a step at once. Steps mostly wait for commits, which they share.
	Workers int64
}

// A Queue holds the keys of a job that may have work. Each is in it once, and takes one step at a time.
// A key with more to do goes to the back, so a large task does not delay the others.
type Queue[K comparable] struct {
	job Job[K]
	// filled is signaled when waiting has grown.
	filled chan struct{}

	mu      sync.Mutex
	waiting []K
	// wanted has the keys that are waiting or taking a step, and says whether a further step is wanted.
	wanted map[K]bool
	// skipped says until when each unreadable key is skipped.
	skipped map[K]time.Time
}

// Add gives a runner a job.
func Add[K comparable](r *Runner, job Job[K]) *Queue[K] {
	q := &Queue[K]{job: job, filled: make(chan struct{}, 1), wanted: map[K]bool{}, skipped: map[K]time.Time{}}
	r.finders = append(r.finders, q.find)
	r.Go(q.serve)
	return q
}

// Wake asks for a step that begins after the call, without waiting for the key to be found. It does not block.
func (q *Queue[K]) Wake(key K) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if _, known := q.wanted[key]; known {
		q.wanted[key] = true
	} else {
		q.push(key)
	}
}

func (q *Queue[K]) find(ctx context.Context, now time.Time) {
	keys, _ := q.job.Find(ctx, now) // After a failure, the next poll finds them.
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.skipped, func(_ K, until time.Time) bool { return now.After(until) })
	for _, key := range keys {
		if _, known := q.wanted[key]; !known {
			q.push(key)
		}
	}
}

// push is for a caller that holds the mutex.
func (q *Queue[K]) push(key K) {
	if time.Now().Before(q.skipped[key]) {
		return
	}
	q.wanted[key] = true
	q.waiting = append(q.waiting, key)
	Signal(q.filled)
}

func (q *Queue[K]) serve(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	workers := semaphore.NewWeighted(q.job.Workers)
	for workers.Acquire(ctx, 1) == nil {
		key, found := q.pop()
		for !found {
			select {
			case <-q.filled:
				key, found = q.pop()
			case <-ctx.Done():
				return
			}
		}
		wg.Go(func() {
			defer workers.Release(1)
			more, err := q.job.Step(ctx, key)
			q.finish(key, more, err)
		})
	}
}

func (q *Queue[K]) pop() (key K, found bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		return key, false
	}
	key, q.waiting = q.waiting[0], q.waiting[1:]
	q.wanted[key] = false
	return key, true
}

func (q *Queue[K]) finish(key K, more bool, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	again := q.wanted[key] || more || errors.Is(err, store.ErrConflict)
	delete(q.wanted, key)
	if errors.Is(err, store.ErrDamaged) || store.IsUnreadable(err) {
		q.skipped[key] = time.Now().Add(unreadableDelay)
	} else if again {
		q.push(key)
	}
}
