package lobby

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// lookInterval is how often a lobby with callers looks for its peers' changes.
	lookInterval = 200 * time.Millisecond
	// tidyInterval is how often it has a round in any case. A request can also be
	// answered by CreateGame, which no lease tells of.
	tidyInterval = 10 * time.Second
	// After a round it rests restFactor times as long as the queue took to read, so
	// that a long queue which keeps changing cannot keep a core busy.
	restFactor = 4
)

// A pairer works in rounds. Each makes the queue agree with the calls that wait on
// this server, and pairs whom it can. While nothing changes there are none.
type pairer struct {
	lobby *Lobby
	queue *queue
	// peers is the other servers as they were before the last round.
	peers    map[string]int
	tidied   time.Time
	readTook time.Duration
}

// Run pairs players until ctx ends.
func (l *Lobby) Run(ctx context.Context) {
	p := &pairer{lobby: l, queue: newQueue(l.reader, l.writer)}
	var look <-chan time.Time
	for {
		asked := false
		select {
		case <-l.wake:
			asked = true
		case <-look:
		case <-ctx.Done():
			close(l.stopping)
			p.queue.leave()
			return
		}
		if err := p.roundIfDue(context.WithoutCancel(ctx), asked); err != nil {
			l.answerAll(err) // Their seekers leave the queue in the next round, or with the lease.
		}
		time.Sleep(restFactor * p.readTook)
		look = nil
		if !l.empty() {
			look = time.After(lookInterval)
		}
	}
}

func (l *Lobby) answerAll(err error) {
	for _, c := range l.waiting() {
		l.answer(c.seeker.request, err)
	}
}

func (p *pairer) roundIfDue(ctx context.Context, asked bool) error {
	p.readTook = 0
	if err := p.queue.renew(); err != nil {
		return err
	}
	peers, err := p.queue.peers(ctx)
	untidy := time.Since(p.tidied) >= tidyInterval
	if err != nil || !asked && !untidy && maps.Equal(peers, p.peers) {
		return err
	}
	p.peers = peers
	if err := p.round(ctx); err != nil {
		return err
	}
	if untidy {
		p.tidied = time.Now()
		if err := p.queue.forgetOldPlaces(ctx); err != nil {
			return err
		}
	}
	return p.queue.renew()
}

func (p *pairer) round(ctx context.Context) error {
	began := time.Now()
	seekers, err := p.queue.seekers(ctx, p.peers)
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
	return change(p.queue, pairsOf(inOrder(seekers)), func(pair [2]seeker) error { return p.seat(ctx, pair) })
}

// hasLeft reports whether a seeker is this server's, and no call waits for them.
func (p *pairer) hasLeft(s seeker) bool {
	return s.Server == p.queue.server && !p.lobby.waitsFor(s.request)
}

func (p *pairer) withdrawLeavers(seekers map[request]seeker) error {
	var leavers []seeker
	for _, s := range seekers {
		if p.hasLeft(s) {
			leavers = append(leavers, s)
			delete(seekers, s.request)
		}
	}
	return change(p.queue, leavers, p.queue.withdraw)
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
	err := change(p.queue, missing, func(c *call) error {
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
		player, err := p.lobby.players.Get(ctx, s.Player)
		if errors.Is(err, players.ErrNoSuchPlayer) || errors.Is(err, store.ErrDamaged) {
			defer p.lobby.askForRound()
			p.lobby.answer(s.request, referee.ErrPlayerDeleted)
			return p.queue.withdraw(s)
		} else if err != nil {
			return err
		}
		seated[i] = player
		w.Require(store.EphemeralExists(s.request.keyOf(seekerKind)))
		s.request.answer(&w, id)
	}
	setup := match.Setup{Rules: pair[0].Rules, Listed: true, Seats: match.Seats{X: seated[0], O: seated[1]}}
	_, err := p.lobby.referee.Create(ctx, id, withOpening(setup), w)
	if errors.Is(err, store.ErrConflict) || errors.Is(err, referee.ErrPlayerDeleted) {
		p.lobby.askForRound()
		return nil
	} else if err == nil {
		p.lobby.answer(pair[0].request, nil)
		p.lobby.answer(pair[1].request, nil)
	}
	return err
}
