package lobby

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
)

const (
	// summaryLifetime is how long one read of the queue answers calls to WantedRules.
	summaryLifetime = time.Second
	// maxWantedRules is the maximum length of the result of WantedRules.
	maxWantedRules = 50
)

// A summary caches the matchmaking queue for callers who only want to look at it.
type summary struct {
	// lock is held during a read, and guards the fields below it.
	lock *semaphore.Weighted
	// readAt is when the last read began. waiters and err are its result. The slice is never modified.
	readAt  time.Time
	waiters []waiter
	err     error
}

// WantedRules returns the different rules for which players are waiting on any server, longest wait first. It ignores
// the requests of the player whose id is except.
func (l *Lobby) WantedRules(ctx context.Context, except string) ([]match.Rules, error) {
	waiters, err := l.recentWaiters(ctx)
	if err != nil {
		return nil, err
	}
	var wanted []match.Rules
	for _, wt := range waiters {
		if wt.Player != except && !slices.Contains(wanted, wt.Rules) {
			wanted = append(wanted, wt.Rules)
		}
		if len(wanted) == maxWantedRules {
			break
		}
	}
	return wanted, nil
}

// recentWaiters returns the queue, in order, as it was at most summaryLifetime before the call. Callers also share a
// failed read, so that they do not add to the load of a store that is in trouble.
func (l *Lobby) recentWaiters(ctx context.Context) ([]waiter, error) {
	asked := time.Now()
	s := &l.summary
	if err := s.lock.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.lock.Release(1)
	if asked.Sub(s.readAt) >= summaryLifetime {
		s.readAt = time.Now()
		q := queue{config: l.config}
		waiters, err := q.waiters(context.WithoutCancel(ctx))
		s.waiters, s.err = inOrder(waiters), err
	}
	return s.waiters, s.err
}
