package bridge

import (
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

// A seatKey names one engine's side of a game.
type seatKey struct {
	bridge *Bridge
	gameID string
}

// A seat is what is kept of one game between its turns.
type seat struct {
	key   seatKey
	moves []engine.Cell
	// engine is nil while the game has no process.
	engine *gomocup.Engine
	// crashed says that the engine has had its second chance.
	crashed bool

	// The pool's mutex guards the rest. Taken says that a turn is being thought about,
	// and ended that the game has ended meanwhile.
	taken, ended bool
}

func (s *seat) closeEngine() {
	if s.engine != nil {
		s.engine.Close()
		s.engine = nil
	}
}

// A Pool keeps the number of processes within a limit. With more games than that, the
// one that has waited longest for its turn gives its process up, and gets a new one later.
type Pool struct {
	limit int

	mu sync.Mutex
	// changed is signalled when a seat is given back, or a process has gone.
	changed *sync.Cond
	seats   map[seatKey]*seat
	// taken counts the seats in use, and wanting the calls that wait for room.
	taken, wanting int
	// waiting is the other seats that have a process, the longest waiting first.
	waiting []*seat
	// leaving counts the processes that have been told to end.
	leaving int
}

// NewPool returns a pool of so many processes. No more turns than that may be thought about at once. Close it when done.
func NewPool(limit int) *Pool {
	p := &Pool{limit: limit, seats: map[seatKey]*seat{}}
	p.changed = sync.NewCond(&p.mu)
	return p
}

// take returns a game's seat, with room for it to have a process. Follow it with giveBack.
func (p *Pool) take(key seatKey) *seat {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		s := p.seats[key]
		if s == nil {
			s = &seat{key: key}
			p.seats[key] = s
		}
		if !s.taken && (s.engine != nil || p.taken+len(p.waiting)+p.leaving < p.limit) {
			p.waiting = slices.DeleteFunc(p.waiting, func(other *seat) bool { return other == s })
			s.taken = true
			p.taken++
			return s
		}
		p.wanting++
		if !s.taken && len(p.waiting) > 0 && p.leaving < p.wanting {
			p.release(p.waiting[0])
		}
		p.changed.Wait()
		p.wanting--
	}
}

func (p *Pool) giveBack(s *seat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.taken = false
	p.taken--
	if s.ended {
		p.forget(s)
	} else if s.engine != nil {
		p.waiting = append(p.waiting, s)
	}
	p.changed.Broadcast()
}

func (p *Pool) end(key seatKey) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s := p.seats[key]; s != nil && s.taken {
		s.ended = true
	} else if s != nil {
		p.forget(s)
	}
}

// Close returns once every process has gone. No call of Choose may be under way.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.seats {
		p.forget(s)
	}
	for p.leaving > 0 {
		p.changed.Wait()
	}
}

// forget and release are for a caller who holds the mutex, and a seat that is not taken.
func (p *Pool) forget(s *seat) {
	delete(p.seats, s.key)
	p.release(s)
}

// release ends a seat's process, if it has one, in the background.
func (p *Pool) release(s *seat) {
	e := s.engine
	if e == nil {
		return
	}
	s.engine = nil
	p.waiting = slices.DeleteFunc(p.waiting, func(other *seat) bool { return other == s })
	p.leaving++
	go func() {
		e.Close()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.leaving--
		p.changed.Broadcast()
	}()
}
