package director

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

const (
	// workers is how many tournaments are attended to at once. They mostly wait for commits, which they share.
	workers = 32
	// unreadableDelay is how long a tournament that cannot be read is left alone.
	unreadableDelay = time.Minute
)

// A queue holds the tournaments that may have work to do. Each is in it once, and is
// attended to by one worker at a time, so results that come together are recorded together.
type queue struct {
	mu sync.Mutex
	// filled is signalled when waiting has grown.
	filled  *sync.Cond
	waiting []match.ID
	jobs    map[match.ID]*job
}

// A job is what has been asked for a tournament since a worker last took it up.
type job struct {
	asked bool
	// due says that the time in the store has come.
	due bool
}

func newQueue() *queue {
	q := &queue{jobs: map[match.ID]*job{}}
	q.filled = sync.NewCond(&q.mu)
	return q
}

func (q *queue) add(id match.ID, due bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	j := q.jobs[id]
	if j == nil {
		j = &job{}
		q.jobs[id] = j
		q.enqueue(id)
	}
	j.asked = true
	j.due = j.due || due
}

// enqueue is for a caller who holds the mutex.
func (q *queue) enqueue(id match.ID) {
	q.waiting = append(q.waiting, id)
	q.filled.Signal()
}

// serve has each tournament attended to until ctx ends. One that has changed goes to
// the back of the queue, so a large one takes turns with the others.
func (q *queue) serve(ctx context.Context, attend func(ctx context.Context, id match.ID, due bool) (changed bool, err error)) {
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for id, due := q.take(ctx); id != ""; id, due = q.take(ctx) {
				changed, err := attend(ctx, id, due)
				if changed {
					q.add(id, false)
				}
				if referee.IsUnreadable(err) {
					time.AfterFunc(unreadableDelay, func() { q.finish(id) })
				} else {
					q.finish(id)
				}
			}
		})
	}
	<-ctx.Done()
	q.mu.Lock()
	q.filled.Broadcast()
	q.mu.Unlock()
	wg.Wait()
}

// take waits for a tournament. It returns none once ctx has ended.
func (q *queue) take(ctx context.Context) (id match.ID, due bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) == 0 && ctx.Err() == nil {
		q.filled.Wait()
	}
	if ctx.Err() != nil {
		return "", false
	}
	id = q.waiting[0]
	q.waiting = q.waiting[1:]
	due = q.jobs[id].due
	*q.jobs[id] = job{}
	return id, due
}

func (q *queue) finish(id match.ID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.jobs[id].asked {
		q.enqueue(id)
	} else {
		delete(q.jobs, id)
	}
}
