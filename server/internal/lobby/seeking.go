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

// A call is a FindMatch that waits on this server.
type call struct {
	seeker seeker
	// queued says that a round has put it in the queue. Only rounds use it.
	queued bool
	// answered yields nil once the store holds a game for the request, or never will.
	answered chan error
}

// FindMatch waits for an opponent who wants the same rules. If the player has
// used requestID before, it returns the game that they got then. If they have only
// just stopped waiting under it, they keep their place in the queue.
func (l *Lobby) FindMatch(
	ctx context.Context, by *match.Player, requestID string, rules match.Rules,
) (game *match.Snapshot, err error) {
	if requestID == "" {
		requestID = rand.Text()
	}
	s := seeker{request: requestOf(by, requestID), Player: by.ID, Rules: rules, Since: time.Now()}
	err = store.RetryConflicts(func() error {
		if err := l.await(ctx, s); err != nil {
			return err
		}
		game, err = l.Recall(ctx, by, requestID, store.ErrConflict)
		if errors.Is(err, store.ErrConflict) { // Either the player is gone, or an old outcome has just expired.
			if err := l.config.DB.CheckNotDeleted(ctx, by.ID); err != nil {
				return err
			}
		}
		return err
	})
	return game, err
}

// await keeps a seeker in the queue until their request has an outcome, or they cannot be queued.
func (l *Lobby) await(ctx context.Context, s seeker) error {
	c := &call{seeker: s, answered: make(chan error, 1)}
	l.add(c)
	l.askForRound()
	select {
	case err := <-c.answered:
		return err
	case <-l.config.Jobs.Stopping():
		return jobs.ErrStopping
	case <-ctx.Done():
		l.remove(c)
		l.askForRound()
		return ctx.Err()
	}
}

func (l *Lobby) add(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls[c.seeker.request] = append(l.calls[c.seeker.request], c)
}

func (l *Lobby) remove(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := c.seeker.request
	l.calls[r] = slices.DeleteFunc(l.calls[r], func(other *call) bool { return other == c })
	if len(l.calls[r]) == 0 {
		delete(l.calls, r)
	}
}

// answer ends the calls that wait under a request.
func (l *Lobby) answer(r request, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.calls[r] {
		c.answered <- err
	}
	delete(l.calls, r)
}

// waiting returns the latest call under each request.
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

func (l *Lobby) askForRound() { jobs.Signal(l.wake) }

func (l *Lobby) askForRoundIfWaiting() {
	if !l.empty() {
		l.askForRound()
	}
}
