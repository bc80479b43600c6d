package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A call is a FindMatch call that is waiting on this server.
type call struct {
	waiter waiter
	// queued is true once a round has added the call to the queue. Only the pairer's goroutine uses it.
	queued bool
	// done receives nil when the request has an outcome or its player has been deleted. It receives an error if a round
	// fails or the player cannot be read.
	done chan error
}

// FindMatch waits for an opponent who asks for the same rules. If an earlier call with the same requestID created a
// game, FindMatch returns that game. If the earlier call stopped waiting without a game less than positionLifetime ago,
// the player keeps their position in the queue.
func (l *Lobby) FindMatch(
	ctx context.Context, by *match.Player, requestID string, rules match.Rules,
) (game *match.Snapshot, err error) {
	if requestID == "" {
		requestID = rand.Text()
	}
	wt := waiter{request: requestOf(by, requestID), Player: by.ID, Rules: rules, Since: time.Now()}
	err = store.RetryConflicts(func() error {
		if err := l.await(ctx, wt); err != nil {
			return err
		}
		game, err = l.LookUpRequest(ctx, by, requestID, store.ErrConflict)
		if errors.Is(err, store.ErrConflict) {
			// Either the player has been deleted, or an earlier outcome has just expired.
			if err := l.config.DB.CheckNotDeleted(ctx, by.ID); err != nil {
				return err
			}
		}
		return err
	})
	return game, err
}

// await keeps a waiter in the queue until its request has an outcome or it cannot be queued.
func (l *Lobby) await(ctx context.Context, wt waiter) error {
	c := &call{waiter: wt, done: make(chan error, 1)}
	l.add(c)
	l.requestRound()
	select {
	case err := <-c.done:
		return err
	case <-l.config.Jobs.Stopping():
		return jobs.ErrStopping
	case <-ctx.Done():
		l.remove(c)
		l.requestRound()
		return ctx.Err()
	}
}

func (l *Lobby) add(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls[c.waiter.request] = append(l.calls[c.waiter.request], c)
}

func (l *Lobby) remove(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := c.waiter.request
	l.calls[r] = slices.DeleteFunc(l.calls[r], func(other *call) bool { return other == c })
	if len(l.calls[r]) == 0 {
		delete(l.calls, r)
	}
}

// complete ends all the calls that are waiting for a request, with err as their result.
func (l *Lobby) complete(r request, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.calls[r] {
		c.done <- err
	}
	delete(l.calls, r)
}

// waiting returns the most recent waiting call for each request.
func (l *Lobby) waiting() (latest []*call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, calls := range l.calls {
		latest = append(latest, calls[len(calls)-1])
	}
	return latest
}

func (l *Lobby) waitsFor(r request) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.calls[r]) > 0
}

func (l *Lobby) empty() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.calls) == 0
}

func (l *Lobby) requestRound() { jobs.Signal(l.wake) }

func (l *Lobby) requestRoundIfWaiting() {
	if !l.empty() {
		l.requestRound()
	}
}
