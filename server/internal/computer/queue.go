package computer

import (
	"context"
	"sync"

	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// A task is a turn to play or a position to analyse. It is given a core, and the number of tasks
// that share the time for one. It calls release as soon as it has done with the core.
type task func(ctx context.Context, sharers int, release func())

// A queue holds the tasks that wait, and serves their owners in rounds: one task
// of each. So whoever keeps many games going slows and weakens only their own.
type queue struct {
	// filled holds a token while any task waits.
	filled chan struct{}

	mu       sync.Mutex
	backlogs map[string]*backlog
	tasks    int
}

// A backlog is the tasks of one owner.
type backlog struct {
	tasks []task
	// peak is the most that it has held.
	peak int
}

// A job is a task whose turn has come. It shares the time for one with the others in its
// round, and its part of that with the others in its backlog.
type job struct {
	task    task
	sharers int
}

func newQueue() *queue {
	return &queue{filled: make(chan struct{}, 1), backlogs: map[string]*backlog{}}
}

// add reports whether there was room for a task.
func (q *queue) add(owner string, t task) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	b := q.backlogs[owner]
	if b == nil {
		b = &backlog{}
		q.backlogs[owner] = b
	} else if q.tasks >= maxQueuedTasks {
		return false
	}
	b.tasks = append(b.tasks, t)
	b.peak = max(b.peak, len(b.tasks))
	q.tasks++
	jobs.Signal(q.filled)
	return true
}

// nextRound waits for tasks, and takes the oldest of each owner. It returns
// none once ctx has ended.
func (q *queue) nextRound(ctx context.Context) (round []job) {
	select {
	case <-q.filled:
	case <-ctx.Done():
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	owners := len(q.backlogs)
	for owner, b := range q.backlogs {
		round = append(round, job{task: b.tasks[0], sharers: owners * b.peak})
		b.tasks = b.tasks[1:]
		if len(b.tasks) == 0 {
			delete(q.backlogs, owner)
		}
	}
	q.tasks -= len(round)
	if q.tasks > 0 {
		jobs.Signal(q.filled)
	}
	return round
}
