package rpc

import (
	"context"
	"runtime"
)

// crowd is the number of watchers above which a game is costly to serve.
const crowd = 64

// queueIf does some work, after waiting its turn if it is costly: showing and
// replaying long games, and serving crowds of spectators. Such work gets half the
// cores. If it filled the scheduler, everyone's moves would wait behind it.
func (s *Service) queueIf(ctx context.Context, costly bool, work func()) error {
	if costly {
		if err := s.bulk.Acquire(ctx, 1); err != nil {
			return err
		}
		defer s.bulk.Release(1)
		runtime.Gosched() // What the last in line has sent goes out first.
	}
	work()
	return nil
}
