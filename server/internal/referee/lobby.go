package referee

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// lobbyInterval is how often a lobby with callers looks at the store.
	lobbyInterval = 200 * time.Millisecond
	// seekLease is how long a seeker outlives their server.
	seekLease = 3 * time.Second
)

// A lobby pairs the callers of FindMatch. The queue is in the store, where
// every server sees it. In rounds, one goroutine makes the queue agree with the
// calls that wait here, and pairs whom it can.
type lobby struct {
	referee *Referee
	wake    chan struct{}

	mu    sync.Mutex
	calls map[*call]struct{}
}

// A call is a FindMatch that waits on this server.
type call struct {
	store.Seeker
	gone     <-chan struct{}
	answered chan error // nil once the store holds a game for the request
}

func newLobby(r *Referee) *lobby {
	return &lobby{referee: r, wake: make(chan struct{}, 1), calls: map[*call]struct{}{}}
}

// FindMatch waits for an opponent who wants the same rules. If the player has
// used requestID before, it returns the game that they got then.
func (r *Referee) FindMatch(ctx context.Context, by *match.Player, requestID string, rules match.Rules) (*match.Snapshot, error) {
	if requestID == "" {
		requestID = rand.Text()
	}
	c := &call{
		Seeker:   store.Seeker{Player: by, RequestID: requestID, Rules: rules, Since: time.Now()},
		gone:     ctx.Done(),
		answered: make(chan error, 1),
	}
	r.lobby.mu.Lock()
	r.lobby.calls[c] = struct{}{}
	r.lobby.mu.Unlock()
	r.lobby.nudge()

	select {
	case err := <-c.answered:
		if err != nil {
			return nil, err
		}
		return r.answerTo(ctx, c.Request())
	case <-r.stopping:
		return nil, ErrStopping
	case <-ctx.Done():
		r.lobby.nudge()
		return nil, ctx.Err()
	}
}

func (c *call) left() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

func (l *lobby) nudge() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *lobby) run(ctx context.Context) {
	var again <-chan time.Time
	for {
		select {
		case <-l.wake:
		case <-again:
		case <-ctx.Done():
			l.each(l.waiting(), l.withdraw)
			return
		}
		again = nil
		if calls := l.waiting(); len(calls) > 0 {
			l.round(ctx, calls)
			again = time.After(lobbyInterval)
		}
	}
}

func (l *lobby) waiting() map[*call]struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.calls)
}

func (l *lobby) round(ctx context.Context, calls map[*call]struct{}) {
	queue, err := l.queue(ctx)
	leases := map[store.Request]time.Time{}
	for _, s := range queue {
		leases[s.Request()] = s.Lease
	}
	l.each(calls, func(c *call) {
		switch {
		case c.left():
			l.withdraw(c)
		case err != nil:
			l.answer(c, err)
		case time.Until(leases[c.Request()]) < seekLease*2/3: // new, taken, or due for renewal
			l.seek(c)
		}
	})
	if queue, err := l.queue(ctx); err == nil {
		l.pair(queue)
	}
}

func (l *lobby) queue(ctx context.Context) ([]store.Seeker, error) {
	queue, err := l.referee.store.Seekers(ctx, time.Now())
	if ctx.Err() != nil {
		return nil, ErrStopping
	}
	return queue, l.referee.uptime.observe(err)
}

// each calls f for all calls at once, so that their writes share commits.
func (l *lobby) each(calls map[*call]struct{}, f func(*call)) {
	var wg sync.WaitGroup
	for c := range calls {
		wg.Go(func() { f(c) })
	}
	wg.Wait()
}

func (l *lobby) seek(c *call) {
	c.Lease = time.Now().Add(seekLease)
	if err := l.referee.write(store.Seek{Seeker: c.Seeker}); errors.Is(err, store.ErrConflict) {
		l.answer(c, nil)
	} else if err != nil {
		l.answer(c, err)
	}
}

func (l *lobby) withdraw(c *call) {
	_ = l.referee.write(store.Unseek{Request: c.Request(), Now: time.Now()}) // or else the lease runs out
	l.answer(c, ErrStopping)                                                 // heard only if that is why
}

func (l *lobby) answer(c *call, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.calls, c)
	c.answered <- err
}

// pair makes a game for each two in the queue who fit, first come first served.
func (l *lobby) pair(queue []store.Seeker) {
	left := map[store.Request]bool{}
	for c := range l.waiting() {
		left[c.Request()] = left[c.Request()] || c.left()
	}
	var wg sync.WaitGroup
	unpaired := map[match.Rules][]store.Seeker{} // each list is one player's
	for _, s := range queue {
		switch ahead := unpaired[s.Rules]; {
		case left[s.Request()]:
		case len(ahead) == 0 || ahead[0].Player.ID == s.Player.ID:
			unpaired[s.Rules] = append(ahead, s)
		default:
			unpaired[s.Rules] = ahead[1:]
			wg.Go(func() { l.seat(ahead[0], s) })
		}
	}
	wg.Wait()
}

func (l *lobby) seat(x, o store.Seeker) {
	if mathrand.IntN(2) == 0 {
		x, o = o, x
	}
	setup := match.Setup{Rules: x.Rules, Listed: true, Seats: match.Seats{X: x.Player, O: o.Player}}
	_, err := l.referee.create(match.NewID(), setup, func(c *store.Create) {
		c.Requests, c.Paired = []store.Request{x.Request(), o.Request()}, true
	})
	if err == nil || errors.Is(err, store.ErrConflict) { // paired, here or elsewhere
		l.nudge() // The next round tells the callers.
	}
}
