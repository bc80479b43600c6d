package bridge

import (
	"context"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/client"
)

// A SeatKey names one engine's side of a game.
type SeatKey struct {
	Bridge *Bridge
	GameID string
}

// A seat is what is kept of one game between its turns.
type seat struct {
	key   SeatKey
	rules client.Rules
	// process is nil while the game has had to give its process up.
	process *process
	// crashed says that the engine has had its second chance.
	crashed bool

	// The pool's mutex guards the rest. Taken says that a turn is being thought about, and ended
	// that the game has ended meanwhile. A reserved seat never gives its process up.
	taken, ended, reserved bool
}

// A Pool holds engine processes, and keeps their number within a limit. With more games than that,
// the game that has waited longest for its turn gives its process up, and gets another later.
type Pool struct {
	limit int
	// life ends when the pool is closed.
	life    context.Context
	endLife context.CancelFunc
	closing sync.WaitGroup

	mu sync.Mutex
	// seatFreed is signaled when a seat is given back.
	seatFreed *sync.Cond
	seats     map[SeatKey]*seat
	// waiting is the seats that could give their process up, the longest waiting first.
	waiting []*seat
	// spares is the processes that have no game, the oldest first.
	spares []*process
	// processes counts the spares, and the seats that have a process.
	processes int
}

// NewPool returns a pool of up to limit processes. No more turns than that may be thought about at once.
// Close it when done.
func NewPool(limit int) *Pool {
	p := &Pool{limit: limit, seats: map[SeatKey]*seat{}}
	p.life, p.endLife = context.WithCancel(context.Background())
	p.seatFreed = sync.NewCond(&p.mu)
	return p
}

// Reserve returns once each of the seats has a process that is ready or has failed to start. Any other
// seats are for games that are over. The seats keep their processes even if they exceed the limit.
func (p *Pool) Reserve(ctx context.Context, keys []SeatKey, rules client.Rules) error {
	for _, process := range p.reserve(keys, rules) {
		_, _ = process.wait(ctx) // A failure loses the game, at the engine's first turn.
	}
	return ctx.Err()
}

func (p *Pool) reserve(keys []SeatKey, rules client.Rules) (assigned []*process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.life.Err() != nil {
		return nil
	}
	for key, s := range p.seats {
		if !slices.Contains(keys, key) {
			p.endSeat(s)
		}
	}
	// Each engine gets its own spares first, so that none is closed only to be started again.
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
	return p.prepareSpare(b, p.makeRoom(), rules)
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

// take returns a game's seat, with a process. Follow it with giveBack.
func (p *Pool) take(key SeatKey, rules client.Rules) *seat {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.seats[key] != nil && p.seats[key].taken {
		p.seatFreed.Wait()
	}
	s := p.seats[key]
	if s == nil {
		s = &seat{key: key, rules: rules}
		p.seats[key] = s
	}
	s.taken = true
	p.stopWaiting(s)
	if s.process == nil {
		p.assignProcess(s)
	}
	if b := key.Bridge; b.config.Mode == ManyGames && p.spareOf(b) < 0 && p.processes < p.limit {
		p.prepareSpare(b, p.makeRoom(), rules)
	}
	return s
}

func (p *Pool) giveBack(s *seat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.taken = false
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

// Close returns once every process has exited. No engine may be choosing a move.
func (p *Pool) Close() {
	p.endLife()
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

// The remaining methods are for a caller that holds the mutex.

func (p *Pool) assignProcess(s *seat) {
	var old *process
	if i := p.spareOf(s.key.Bridge); i >= 0 {
		old = p.removeSpare(i)
	} else {
		old = p.makeRoom()
	}
	s.process = s.key.Bridge.prepare(old, s.key.GameID, s.rules)
}

// prepareSpare adds a spare that takes the place of old, unless that is nil.
func (p *Pool) prepareSpare(b *Bridge, old *process, rules client.Rules) *process {
	spare := b.prepare(old, noGame, rules)
	p.spares = append(p.spares, spare)
	return spare
}

// spareOf returns the index of a bridge's best spare, or -1.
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

// makeRoom returns the process that another is to replace, or nil if that one is to be added.
func (p *Pool) makeRoom() (old *process) {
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

// endSeat forgets a game, once any turn of it has been given back, and keeps its process for another.
func (p *Pool) endSeat(s *seat) {
	if s.taken {
		s.ended = true
		return
	}
	delete(p.seats, s.key)
	p.stopWaiting(s)
	b := s.key.Bridge
	switch {
	case s.process == nil:
	case b.config.Mode == OneGame || p.processes > p.limit || p.life.Err() != nil:
		p.processes--
		p.closing.Go(s.process.close)
	case b.config.Mode == ManyGames:
		p.prepareSpare(b, s.process, s.rules)
	default: // Reserve prepares it when it is needed.
		p.spares = append(p.spares, s.process)
	}
}
