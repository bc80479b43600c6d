package lobby

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// retryInterval is the delay before the next round after a round has failed.
	retryInterval = time.Second
	// cleanupInterval is the maximum time between rounds while calls are waiting. A client can call CreateGame with
	// the request id of a FindMatch call that is still waiting. That FindMatch call must then return the new game,
	// but CreateGame does not wake the pairer. A periodic round detects this case. Expired saved positions are
	// deleted at most this often.
	cleanupInterval = 10 * time.Second
	// After a round, the pairer sleeps for pauseFactor times the time it took to read the queue. This prevents a long
	// queue that keeps changing from keeping a core busy.
	pauseFactor = 4
)

// A pairer runs matchmaking in rounds. Each round synchronizes the queue with the calls that are waiting on this
// server, and then pairs as many players as possible. Rounds run when something changes, so an idle server runs none.
type pairer struct {
	lobby        *Lobby
	queue        *queue
	lastCleanup  time.Time
	readDuration time.Duration
}

// runPairer runs matchmaking rounds until ctx ends.
func (l *Lobby) runPairer(ctx context.Context) {
	p := &pairer{lobby: l, queue: &queue{config: l.config}}
	var next <-chan time.Time
	for {
		select {
		case <-l.wake:
		case <-next:
		case <-ctx.Done():
			return
		}
		next = nil
		if err := p.round(context.WithoutCancel(ctx)); err != nil {
			// The calls' queue records are removed in the next round, or when this server's lease ends.
			l.completeAll(err)
			next = time.After(retryInterval)
		} else if !l.empty() {
			next = time.After(cleanupInterval)
		}
		time.Sleep(pauseFactor * p.readDuration)
	}
}

func (l *Lobby) completeAll(err error) {
	for _, c := range l.waiting() {
		l.complete(c.waiter.request, err)
	}
}

func (p *pairer) round(ctx context.Context) error {
	began := time.Now()
	p.readDuration = 0
	waiters, err := p.queue.waiters(ctx)
	if err != nil {
		return err
	}
	p.readDuration = time.Since(began)
	if err := p.withdrawDeparted(waiters); err != nil {
		return err
	}
	if err := p.addCallers(ctx, waiters); err != nil {
		return err
	}
	err = inBatches(pairsOf(inOrder(waiters)), func(pair [2]waiter) error { return p.createGame(ctx, pair) })
	if err != nil || time.Since(p.lastCleanup) < cleanupInterval {
		return err
	}
	p.lastCleanup = time.Now()
	return p.queue.deleteExpiredSavedPositions(ctx)
}

// hasLeft reports whether a waiter was queued by this server and has no call waiting any more.
func (p *pairer) hasLeft(wt waiter) bool {
	return wt.lease == p.queue.lease && !p.lobby.waitsFor(wt.request)
}

func (p *pairer) withdrawDeparted(waiters map[request]waiter) error {
	var departed []waiter
	for _, wt := range waiters {
		if p.hasLeft(wt) {
			departed = append(departed, wt)
			delete(waiters, wt.request)
		}
	}
	return inBatches(departed, p.queue.withdraw)
}

// addCallers adds to the queue the calls that are new or missing from it. If another server has already paired a call,
// adding it fails with a conflict. The call then finishes successfully with that game.
func (p *pairer) addCallers(ctx context.Context, waiters map[request]waiter) error {
	var missing []*call
	for _, c := range p.lobby.waiting() {
		wt, queued := waiters[c.waiter.request]
		if queued {
			c.waiter.Since = wt.Since
		}
		if !queued || !c.queued {
			missing = append(missing, c)
		}
	}
	err := inBatches(missing, func(c *call) error {
		err := p.queue.add(ctx, &c.waiter)
		c.queued = err == nil
		if errors.Is(err, store.ErrConflict) {
			p.lobby.complete(c.waiter.request, nil)
			return nil
		}
		return err
	})
	for _, c := range missing {
		waiters[c.waiter.request] = c.waiter
		if !c.queued {
			delete(waiters, c.waiter.request)
		}
	}
	return err
}

// pairsOf pairs the waiters that ask for the same rules, in queue order. It never pairs a player with themselves.
func pairsOf(queue []waiter) (pairs [][2]waiter) {
	unpaired := map[match.Rules][]waiter{} // All waiters in one list belong to the same player.
	for _, wt := range queue {
		if ahead := unpaired[wt.Rules]; len(ahead) == 0 || ahead[0].Player == wt.Player {
			unpaired[wt.Rules] = append(ahead, wt)
		} else {
			unpaired[wt.Rules] = ahead[1:]
			pairs = append(pairs, [2]waiter{ahead[0], wt})
		}
	}
	return pairs
}

// createGame creates the game for two waiters, on condition that both are still in the queue. If one has left, the
// other is considered again in the next round.
func (p *pairer) createGame(ctx context.Context, pair [2]waiter) error {
	if slices.ContainsFunc(pair[:], p.hasLeft) {
		return nil
	}
	if rand.IntN(2) == 0 {
		slices.Reverse(pair[:])
	}
	id := match.NewID()
	var w store.Write
	var seated [2]*match.Player
	for i, wt := range pair {
		player, err := p.lobby.config.Players.Get(ctx, wt.Player)
		if errors.Is(err, players.ErrNoSuchPlayer) || errors.Is(err, store.ErrDamaged) {
			defer p.lobby.requestRound()
			p.lobby.complete(wt.request, store.ErrPlayerDeleted)
			return p.queue.withdraw(wt)
		} else if err != nil {
			return err
		}
		seated[i] = player
		w.Require(store.EphemeralExists(wt.request.keyOf(waiterKind)))
		wt.request.recordGame(&w, id)
	}
	setup := match.Setup{Rules: pair[0].Rules, Listed: true, Seats: match.Seats{X: seated[0], O: seated[1]}}
	p.queue.announce(&w)
	_, err := p.lobby.config.Referee.Create(ctx, id, withOpening(setup), w)
	if errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrPlayerDeleted) {
		p.lobby.requestRound()
		return nil
	} else if err == nil {
		p.lobby.complete(pair[0].request, nil)
		p.lobby.complete(pair[1].request, nil)
	}
	return err
}
