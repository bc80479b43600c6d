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
	// retryInterval is how soon a round follows one that has failed.
	retryInterval = time.Second
	// tidyInterval is how often a lobby with callers has a round in any case. A request can also be
	// answered by CreateGame, which is not announced.
	tidyInterval = 10 * time.Second
	// After a round it rests restFactor times as long as the queue took to read, so
	// that a long queue which keeps changing cannot keep a core busy.
	restFactor = 4
)

// A pairer works in rounds. Each makes the queue agree with the calls that wait on
// this server, and pairs whom it can. While nothing changes there are none.
type pairer struct {
	lobby    *Lobby
	queue    *queue
	tidied   time.Time
	readTook time.Duration
}

// pair pairs players until ctx ends.
func (l *Lobby) pair(ctx context.Context) {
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
			l.answerAll(err) // Their seekers leave the queue in the next round, or with the lease.
			next = time.After(retryInterval)
		} else if !l.empty() {
			next = time.After(tidyInterval)
		}
		time.Sleep(restFactor * p.readTook)
	}
}

func (l *Lobby) answerAll(err error) {
	for _, c := range l.waiting() {
		l.answer(c.seeker.request, err)
	}
}

func (p *pairer) round(ctx context.Context) error {
	began := time.Now()
	p.readTook = 0
	seekers, err := p.queue.seekers(ctx)
	if err != nil {
		return err
	}
	p.readTook = time.Since(began)
	if err := p.withdrawLeavers(seekers); err != nil {
		return err
	}
	if err := p.addCallers(ctx, seekers); err != nil {
		return err
	}
	err = inBatches(pairsOf(inOrder(seekers)), func(pair [2]seeker) error { return p.seat(ctx, pair) })
	if err != nil || time.Since(p.tidied) < tidyInterval {
		return err
	}
	p.tidied = time.Now()
	return p.queue.forgetOldPlaces(ctx)
}

// hasLeft reports whether a seeker is this server's, and no call waits for them.
func (p *pairer) hasLeft(s seeker) bool {
	return s.lease == p.queue.lease && !p.lobby.waitsFor(s.request)
}

func (p *pairer) withdrawLeavers(seekers map[request]seeker) error {
	var leavers []seeker
	for _, s := range seekers {
		if p.hasLeft(s) {
			leavers = append(leavers, s)
			delete(seekers, s.request)
		}
	}
	return inBatches(leavers, p.queue.withdraw)
}

// addCallers queues the calls that are new or missing from the queue. That is also
// how a call learns that another server has paired it.
func (p *pairer) addCallers(ctx context.Context, seekers map[request]seeker) error {
	var missing []*call
	for _, c := range p.lobby.waiting() {
		s, queued := seekers[c.seeker.request]
		if queued {
			c.seeker.Since = s.Since
		}
		if !queued || !c.queued {
			missing = append(missing, c)
		}
	}
	err := inBatches(missing, func(c *call) error {
		err := p.queue.add(ctx, &c.seeker)
		c.queued = err == nil
		if errors.Is(err, store.ErrConflict) {
			p.lobby.answer(c.seeker.request, nil)
			return nil
		}
		return err
	})
	for _, c := range missing {
		seekers[c.seeker.request] = c.seeker
		if !c.queued {
			delete(seekers, c.seeker.request)
		}
	}
	return err
}

// pairsOf returns each two in a queue who fit, first come first served.
func pairsOf(queue []seeker) (pairs [][2]seeker) {
	unpaired := map[match.Rules][]seeker{} // Each list is one player's.
	for _, s := range queue {
		if ahead := unpaired[s.Rules]; len(ahead) == 0 || ahead[0].Player == s.Player {
			unpaired[s.Rules] = append(ahead, s)
		} else {
			unpaired[s.Rules] = ahead[1:]
			pairs = append(pairs, [2]seeker{ahead[0], s})
		}
	}
	return pairs
}

// seat makes the game of two seekers, on condition that both are still in the queue.
// If one is not, their leaving brings another round.
func (p *pairer) seat(ctx context.Context, pair [2]seeker) error {
	if slices.ContainsFunc(pair[:], p.hasLeft) {
		return nil
	}
	if rand.IntN(2) == 0 {
		slices.Reverse(pair[:])
	}
	id := match.NewID()
	var w store.Write
	var seated [2]*match.Player
	for i, s := range pair {
		player, err := p.lobby.config.Players.Get(ctx, s.Player)
		if errors.Is(err, players.ErrNoSuchPlayer) || errors.Is(err, store.ErrDamaged) {
			defer p.lobby.askForRound()
			p.lobby.answer(s.request, store.ErrPlayerDeleted)
			return p.queue.withdraw(s)
		} else if err != nil {
			return err
		}
		seated[i] = player
		w.Require(store.EphemeralExists(s.request.keyOf(seekerKind)))
		s.request.answer(&w, id)
	}
	setup := match.Setup{Rules: pair[0].Rules, Listed: true, Seats: match.Seats{X: seated[0], O: seated[1]}}
	p.queue.announce(&w)
	_, err := p.lobby.config.Referee.Create(ctx, id, withOpening(setup), w)
	if errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrPlayerDeleted) {
		p.lobby.askForRound()
		return nil
	} else if err == nil {
		p.lobby.answer(pair[0].request, nil)
		p.lobby.answer(pair[1].request, nil)
	}
	return err
}
