package computer

import (
	"context"
	"sync"

	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// A task is a turn to play or a position to analyze. It runs with a core reserved for it, and must call release as soon
// as it has finished using the core. It must divide its normal thinking time by sharers.
type task func(ctx context.Context, sharers int, release func())

// A queue holds waiting tasks. Each task has an owner, which is the player or the tournament that it is for. The queue
// schedules tasks round-robin: each round takes one task from each owner. A player with many concurrent games therefore
// makes the computer slower and weaker only in their own games.
type queue struct {
	// nonEmpty is signaled while any task is waiting.
	nonEmpty chan struct{}

	mu sync.Mutex
	// backlogs holds the waiting tasks of each owner that has any.
	backlogs map[string][]task
	tasks    int
}

// A job is a task that has been scheduled in a round. sharers is the number by which its thinking time is divided: the
// owners in the round share the normal thinking time equally, and each owner's share is divided among the tasks
// that the owner has waiting at that moment. The last turns of a burst therefore get more time than the first.
type job struct {
	task    task
	sharers int
}

func newQueue() *queue {
	return &queue{nonEmpty: make(chan struct{}, 1), backlogs: map[string][]task{}}
}

// add queues a task for an owner. It returns false if the queue is full.
func (q *queue) add(owner string, t task) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.backlogs[owner]) > 0 && q.tasks >= maxQueuedTasks {
		return false
	}
	q.backlogs[owner] = append(q.backlogs[owner], t)
	q.tasks++
	jobs.Signal(q.nonEmpty)
	return true
}

// nextRound waits until there are tasks, and then removes and returns the oldest task of each owner. It returns nil if
// ctx ends first.
func (q *queue) nextRound(ctx context.Context) (round []job) {
	select {
	case <-q.nonEmpty:
	case <-ctx.Done():
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	owners := len(q.backlogs)
	for owner, backlog := range q.backlogs {
		round = append(round, job{task: backlog[0], sharers: owners * len(backlog)})
		if len(backlog) == 1 {
			delete(q.backlogs, owner)
		} else {
			q.backlogs[owner] = backlog[1:]
		}
	}
	q.tasks -= len(round)
	if q.tasks > 0 {
		jobs.Signal(q.nonEmpty)
	}
	return round
}
