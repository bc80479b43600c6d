package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	mathrand "math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// roundInterval is how often a lobby with callers looks at the store.
const roundInterval = 200 * time.Millisecond

// A call is a FindMatch that waits on this server.
type call struct {
	seeker seeker
	ctx    context.Context
	// answered yields nil once the store holds a game for the request.
	answered chan error
}

// FindMatch waits for an opponent who wants the same rules. If the player has
// used requestID before, it returns the game that they got then.
func (l *Lobby) FindMatch(ctx context.Context, by *match.Player, requestID string, rules match.Rules) (*match.Snapshot, error) {
	if requestID == "" {
		requestID = rand.Text()
	}
	s := seeker{request: requestOf(by, requestID), Player: by, Rules: rules, Since: time.Now()}
	c := &call{seeker: s, ctx: ctx, answered: make(chan error, 1)}
	l.mu.Lock()
	l.calls[c] = struct{}{}
	l.mu.Unlock()
	l.askForRound()

	select {
	case err := <-c.answered:
		if err != nil {
			return nil, err
		}
		return l.Recall(ctx, by, requestID, referee.ErrGameNotFound)
	case <-l.stopping:
		return nil, referee.ErrStopping
	case <-ctx.Done():
		l.askForRound()
		return nil, ctx.Err()
	}
}

func (l *Lobby) askForRound() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Run works in rounds until ctx ends. Each makes the queue agree with the calls
// that wait here, and pairs whom it can.
func (l *Lobby) Run(ctx context.Context) {
	var again <-chan time.Time
	for {
		select {
		case <-l.wake:
		case <-again:
		case <-ctx.Done():
			close(l.stopping)
			l.withdraw(l.waiting())
			return
		}
		again = nil
		if calls := l.waiting(); len(calls) > 0 {
			l.round(context.WithoutCancel(ctx), calls)
			again = time.After(roundInterval)
		}
	}
}

func (l *Lobby) waiting() []*call {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.calls))
}

func (l *Lobby) round(ctx context.Context, calls []*call) {
	queue, err := l.readQueue(ctx)
	leases := map[request]time.Time{}
	for _, s := range queue {
		leases[s.request] = s.Lease
	}
	var left []*call
	var writing sync.WaitGroup // The writes are made together, so that they share commits.
	for _, c := range calls {
		switch {
		case c.ctx.Err() != nil:
			left = append(left, c)
		case err != nil:
			l.answer(c, err)
		case time.Until(leases[c.seeker.request]) < seekLease*2/3: // The seeker is new, taken, or due for renewal.
			writing.Go(func() { l.seek(c) })
		}
	}
	l.withdraw(left)
	writing.Wait()
	if queue, err := l.readQueue(ctx); err == nil {
		l.pair(ctx, queue)
	}
}

func (l *Lobby) seek(c *call) {
	if err := l.enqueue(c.seeker); errors.Is(err, store.ErrConflict) {
		l.answer(c, nil)
	} else if err != nil {
		l.answer(c, err)
	}
}

// withdraw ends calls whose callers have left, or whose server is stopping.
func (l *Lobby) withdraw(calls []*call) {
	var w store.Write
	for _, c := range calls {
		w.Releases = append(w.Releases, c.seeker.key())
		l.answer(c, referee.ErrStopping)
	}
	if len(calls) > 0 {
		_ = l.writer.Write(w) // If this fails, their leases run out.
	}
}

func (l *Lobby) answer(c *call, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.calls, c)
	c.answered <- err
}

// pair makes a game for each two in the queue who fit, first come first served.
func (l *Lobby) pair(ctx context.Context, queue []seeker) {
	left := map[request]bool{}
	for _, c := range l.waiting() {
		left[c.seeker.request] = left[c.seeker.request] || c.ctx.Err() != nil
	}
	var seating sync.WaitGroup
	unpaired := map[match.Rules][]seeker{} // Each list is one player's.
	for _, s := range queue {
		switch ahead := unpaired[s.Rules]; {
		case left[s.request]:
		case len(ahead) == 0 || ahead[0].Player.ID == s.Player.ID:
			unpaired[s.Rules] = append(ahead, s)
		default:
			unpaired[s.Rules] = ahead[1:]
			seating.Go(func() { l.seat(ctx, ahead[0], s) })
		}
	}
	seating.Wait()
}

// seat makes the game of two seekers, on condition that both are still in the queue.
func (l *Lobby) seat(ctx context.Context, x, o seeker) {
	if mathrand.IntN(2) == 0 {
		x, o = o, x
	}
	id := match.NewID()
	w := store.Write{Claimed: []store.Key{x.key(), o.key()}}
	x.request.answer(&w, id)
	o.request.answer(&w, id)
	_, err := l.referee.Create(ctx, id, match.Setup{Rules: x.Rules, Listed: true, Seats: match.Seats{X: x.Player, O: o.Player}}, w)
	if err == nil || errors.Is(err, store.ErrConflict) { // They have been paired, here or elsewhere.
		l.askForRound() // The next round tells the callers.
	}
}
