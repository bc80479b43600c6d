package bridge

import (
	"context"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/client"
)

// A SeatKey identifies one engine's side of a game.
type SeatKey struct {
	Bridge *Bridge
	GameID string
}

// A seat holds an engine's state for one game between turns.
type seat struct {
	key   SeatKey
	rules client.Rules
	// process is nil if the pool has reassigned the seat's process.
	process *process
	// crashed is true if the engine has already been restarted once after a crash in this game.
	crashed bool
	// kept is nil unless the engine has taken the side O in Swap2.
	kept *keptMove

	// The pool's mutex guards the remaining fields.
	inUse    bool // The engine is choosing a move.
	ended    bool // The game ended while the seat was in use.
	reserved bool // The pool never reassigns the seat's process.
}

// A Pool holds engine processes and limits their number. If there are more games than the limit, the pool takes the
// process from the game that has waited longest for its turn. That game gets another process when it needs to move.
type Pool struct {
	limit int
	// lifetime is canceled when the pool is closed.
	lifetime context.Context
	cancel   context.CancelFunc
	// closing counts the processes that are being closed, and those of probes, which are not subject to the limit.
	closing sync.WaitGroup

	mu sync.Mutex
	// seatFreed is signaled when a seat is released.
	seatFreed *sync.Cond
	seats     map[SeatKey]*seat
	// waiting holds the seats whose process can be reassigned, longest waiting first.
	waiting []*seat
	// spares holds the processes that have no game, oldest first.
	spares []*process
	// processes is the number of spares plus the number of seats that have a process.
	processes int
}

// NewPool returns a pool of up to limit processes. The caller must not ask for more than limit moves concurrently,
// and must close the pool when done.
func NewPool(limit int) *Pool {
	p := &Pool{limit: limit, seats: map[SeatKey]*seat{}}
	p.lifetime, p.cancel = context.WithCancel(context.Background())
	p.seatFreed = sync.NewCond(&p.mu)
	return p
}

// Reserve assigns a process to each of the given seats, and waits until each process is ready. These seats keep their
// processes even if that exceeds the limit. Reserve ends all other seats, so their games must be over.
//
// If an engine cannot start, Reserve returns its bridge and the error. That says nothing about the engine's strength,
// so it must not count as a loss.
func (p *Pool) Reserve(ctx context.Context, keys []SeatKey, rules client.Rules) (failed *Bridge, err error) {
	for _, process := range p.reserve(keys, rules) {
		if _, err := process.wait(ctx); err != nil && ctx.Err() == nil {
			return process.bridge, err
		}
	}
	return nil, ctx.Err()
}

func (p *Pool) reserve(keys []SeatKey, rules client.Rules) (assigned []*process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lifetime.Err() != nil {
		return nil
	}
	for key, s := range p.seats {
		if !slices.Contains(keys, key) {
			p.endSeat(s)
		}
	}
	// Assign each engine's own spares first, so that no process is closed only to be started again.
	for _, ownSparesOnly := range []bool{true, false} {
		for _, key := range keys {
			if p.seats[key] == nil && (!ownSparesOnly || p.spareOf(key.Bridge) >= 0) {
				s := &seat{key: key, rules: rules, reserved: true}
				p.seats[key] = s
				p.assignProcess(s)
				assigned = append(assigned, s.process)
			}
		}
	}
	return assigned
}

// addSpare prepares a process for a game that has not started.
func (p *Pool) addSpare(b *Bridge, rules client.Rules) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.prepareSpare(b, p.allocateSlot(), rules)
}

// nextSpare returns the process that a bridge's next game would get, or nil.
func (p *Pool) nextSpare(b *Bridge) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := p.spareOf(b); i >= 0 {
		return p.spares[i]
	}
	return nil
}

// acquire returns a game's seat with a process assigned, waiting if the seat is in use. The caller must call release.
func (p *Pool) acquire(key SeatKey, rules client.Rules) *seat {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.seats[key] != nil && p.seats[key].inUse {
		p.seatFreed.Wait()
	}
	s := p.seats[key]
	if s == nil {
		s = &seat{key: key, rules: rules}
		p.seats[key] = s
	}
	s.inUse = true
	p.stopWaiting(s)
	if s.process == nil {
		p.assignProcess(s)
	}
	if b := key.Bridge; b.config.Mode == ManyGames && p.spareOf(b) < 0 && p.processes < p.limit {
		p.prepareSpare(b, p.allocateSlot(), rules)
	}
	return s
}

func (p *Pool) release(s *seat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.inUse = false
	if s.ended {
		p.endSeat(s)
	} else if !s.reserved {
		p.waiting = append(p.waiting, s)
	}
	p.seatFreed.Broadcast()
}

func (p *Pool) end(key SeatKey) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s := p.seats[key]; s != nil {
		p.endSeat(s)
	}
}

// Close stops all processes and waits for them to exit. It must not be called while an engine is choosing a move.
func (p *Pool) Close() {
	p.cancel()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.seats {
		p.endSeat(s)
	}
	for _, spare := range p.spares {
		p.closing.Go(spare.close)
	}
	p.spares = nil
	p.closing.Wait()
}

// The caller of each remaining method must hold p.mu.

func (p *Pool) assignProcess(s *seat) {
	var old *process
	if i := p.spareOf(s.key.Bridge); i >= 0 {
		old = p.removeSpare(i)
	} else {
		old = p.allocateSlot()
	}
	s.process = s.key.Bridge.prepare(old, s.key.GameID, s.rules)
}

// prepareSpare adds a spare process. If old is not nil, the spare replaces it.
func (p *Pool) prepareSpare(b *Bridge, old *process, rules client.Rules) *process {
	spare := b.prepare(old, NoGame, rules)
	p.spares = append(p.spares, spare)
	return spare
}

// spareOf returns the index of one of a bridge's spares, preferring one that is ready, or -1 if there is none.
func (p *Pool) spareOf(b *Bridge) int {
	isReady := func(spare *process) bool { return spare.bridge == b && spare.isReady() }
	if i := slices.IndexFunc(p.spares, isReady); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.spares, func(spare *process) bool { return spare.bridge == b })
}

func (p *Pool) removeSpare(i int) *process {
	spare := p.spares[i]
	p.spares = slices.Delete(p.spares, i, i+1)
	return spare
}

// allocateSlot makes space for a new process. If the pool is full, it evicts a process and returns it, so that the
// caller can replace it. If the pool is not full or nothing can be evicted, it counts one more process and returns nil.
func (p *Pool) allocateSlot() (old *process) {
	switch {
	case p.processes >= p.limit && len(p.spares) > 0:
		return p.removeSpare(0)
	case p.processes >= p.limit && len(p.waiting) > 0:
		s := p.waiting[0]
		p.stopWaiting(s)
		old, s.process = s.process, nil
		return old
	default:
		p.processes++
		return nil
	}
}

func (p *Pool) stopWaiting(s *seat) {
	p.waiting = slices.DeleteFunc(p.waiting, func(other *seat) bool { return other == s })
}

// endSeat removes a seat, and either closes its process or keeps it as a spare. If the seat is in use, this is deferred
// until the seat is released.
func (p *Pool) endSeat(s *seat) {
	if s.inUse {
		s.ended = true
		return
	}
	delete(p.seats, s.key)
	p.stopWaiting(s)
	b := s.key.Bridge
	switch {
	case s.process == nil:
	case b.config.Mode == OneGame || p.processes > p.limit || p.lifetime.Err() != nil:
		p.processes--
		p.closing.Go(s.process.close)
	case b.config.Mode == ManyGames:
		p.prepareSpare(b, s.process, s.rules)
	default: // In LocalRun mode, Reserve prepares the process when it is needed.
		p.spares = append(p.spares, s.process)
	}
}
