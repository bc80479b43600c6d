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

// unreadableDelay is how long a key is skipped after its step fails on unreadable data. The work stays due in the
// store, because the data might be repaired, or a newer server that shares the store might be able to read it.
const unreadableDelay = time.Minute

// A Job is one kind of background work. The work is identified by keys, and each key is processed in steps.
type Job[K comparable] struct {
	// Find returns the keys that have work in the store. store.Reader.NextDue must take that work into account.
	Find func(ctx context.Context, now time.Time) ([]K, error)
	// Step does part of a key's work, and reports whether there might be more. A step that fails with
	// store.ErrConflict is retried. After any other error, the key waits until Find returns it again.
	Step func(ctx context.Context, key K) (more bool, err error)
	// Workers is the maximum number of concurrent steps. Steps mostly wait for commits, which they share.
	Workers int64
}

// A Queue holds the keys of a job that might have work. A key is queued at most once, and its steps never overlap.
// A key with more work goes to the back of the queue, so that a large task does not delay the others.
type Queue[K comparable] struct {
	job Job[K]
	// pushed is signaled when a key is added to waiting.
	pushed chan struct{}

	mu      sync.Mutex
	waiting []K
	// wanted holds the keys that are waiting or running a step. The value is true if the key needs another step.
	wanted map[K]bool
	// skipped maps each key with unreadable data to the time at which it may be retried.
	skipped map[K]time.Time
	// timers holds the timer of each key that WakeAfter will wake.
	timers map[K]*time.Timer
}

// Add registers a job with r and returns the job's queue.
func Add[K comparable](r *Runner, job Job[K]) *Queue[K] {
	q := &Queue[K]{
		job: job, pushed: make(chan struct{}, 1),
		wanted: map[K]bool{}, skipped: map[K]time.Time{}, timers: map[K]*time.Timer{},
	}
	r.finders = append(r.finders, q.find)
	r.Go(q.serve)
	return q
}

// Wake requests a step for key without waiting for Find to return it. The step begins after this call, even if
// another step for the key is running. Wake does not block.
func (q *Queue[K]) Wake(key K) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if _, known := q.wanted[key]; known {
		q.wanted[key] = true
	} else {
		q.push(key)
	}
}

// WakeAfter calls Wake after a delay. It replaces any earlier call for the same key that is still waiting.
func (q *Queue[K]) WakeAfter(key K, delay time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if earlier := q.timers[key]; earlier != nil {
		earlier.Stop()
	}
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		q.mu.Lock()
		if q.timers[key] == timer {
			delete(q.timers, key)
		}
		q.mu.Unlock()
		q.Wake(key)
	})
	q.timers[key] = timer
}

func (q *Queue[K]) find(ctx context.Context, now time.Time) {
	keys, _ := q.job.Find(ctx, now) // If Find fails, the next poll retries it.
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.skipped, func(_ K, until time.Time) bool { return now.After(until) })
	for _, key := range keys {
		if _, known := q.wanted[key]; !known {
			q.push(key)
		}
	}
}

// push queues key, unless the key is being skipped. The caller must hold q.mu.
func (q *Queue[K]) push(key K) {
	if time.Now().Before(q.skipped[key]) {
		return
	}
	q.wanted[key] = true
	q.waiting = append(q.waiting, key)
	Signal(q.pushed)
}

func (q *Queue[K]) serve(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	workers := semaphore.NewWeighted(q.job.Workers)
	for workers.Acquire(ctx, 1) == nil {
		key, found := q.pop()
		for !found {
			select {
			case <-q.pushed:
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
