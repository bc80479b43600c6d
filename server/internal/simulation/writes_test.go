package simulation

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestMoveIsNotVisibleBeforeCommit(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 0)
		seen, release, replied := s.follow(id, 0), make(chan struct{}), make(chan error, 1)
		s.intercept(func(commit func()) error {
			<-release
			commit()
			return nil
		})
		ctx, cancel := context.WithCancel(s.Context())
		go func() {
			_, err := s.Referee.Do(ctx, id, moveNumber(1))
			replied <- err
		}()
		if v := s.after(0, id).Version; v != 1 || len(seen) > 0 || len(replied) > 0 {
			s.Errorf("before the commit: got version %d, %d snapshots and %d replies, want 1, 0 and 0",
				v, len(seen), len(replied))
		}
		cancel() // Canceling the call must not prevent watchers from being notified of the move.
		close(release)
		if v := (<-seen).Game.Version; v != 2 || <-replied != nil {
			s.Errorf("after the commit: got version %d, want version 2 and a successful reply", v)
		}
	})
}

func TestWriteWithUnknownOutcome(t *testing.T) {
	t.Parallel()
	for _, stored := range []bool{true, false} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Hour, 0)
			seen := s.follow(id, 0)
			s.intercept(func(commit func()) error {
				if stored {
					commit()
				}
				return errDisk
			})
			s.wantError(id, moveNumber(1), store.ErrUnavailable)
			synctest.Wait()
			if (len(seen) == 1) != stored || (s.after(0, id).Version == 2) != stored {
				s.Errorf("stored = %t: got %d updates, want the move to be visible only if stored", stored, len(seen))
			}
			s.commitHook.Store(nil)
			s.do(id, moveNumber(1))
			if s.after(0, id).Version != 2 || len(seen) != 1 {
				s.Errorf("after the retry: got %d updates, want 1 update and version 2", len(seen))
			}
		})
	}
}
