package referee

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/server/internal/match"
)

// computer plays the server's side of games. Its thinking takes half the cores
// at most, and the more turns wait, the less each is thought about.
type computer struct {
	referee *Referee
	brains  chan struct{} // a token for each core that is thinking

	mu      sync.Mutex
	ctx     context.Context // nil unless running
	pending map[turn]struct{}
	turns   sync.WaitGroup
}

type turn struct {
	game    match.ID
	version int
}

// maxPendingTurns bounds the turns in memory. The rest stay due in the store.
const maxPendingTurns = 4096

func newComputer(r *Referee) *computer {
	return &computer{referee: r, brains: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), pending: map[turn]struct{}{}}
}

func (c *computer) run(ctx context.Context) {
	c.setContext(ctx)
	<-ctx.Done()
	c.setContext(nil)
	c.turns.Wait()
}

func (c *computer) setContext(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ctx = ctx
}

// notice takes the turn if it is the computer's. A turn that is dropped or
// fails falls due in the store, and is noticed again.
func (c *computer) notice(s *match.Snapshot) {
	if s.ComputerToMove() == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t, ctx := turn{s.ID, s.Version}, c.ctx
	if _, taken := c.pending[t]; taken || ctx == nil || len(c.pending) >= maxPendingTurns {
		return
	}
	c.pending[t] = struct{}{}
	c.turns.Go(func() {
		if err := c.play(ctx, t.game); err != nil {
			c.referee.log.Debug("the computer's move was not made", "game", t.game, "error", err)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.pending, t)
	})
}

func (c *computer) play(ctx context.Context, id match.ID) error {
	move, err := c.think(ctx, id)
	if move != nil {
		_, err = c.referee.Do(ctx, id, move)
	}
	return err
}

// think returns the computer's move, or nil if it is no longer its turn.
func (c *computer) think(ctx context.Context, id match.ID) (match.Command, error) {
	c.brains <- struct{}{}
	defer func() { <-c.brains }()
	m, err := c.referee.Get(ctx, id)
	if err != nil || m.ComputerToMove() == 0 {
		return nil, err
	}
	c.mu.Lock()
	waiting := len(c.pending)
	c.mu.Unlock()
	// All who wait share half a second a core, or half this turn's time left.
	budget := min(time.Second, time.Until(m.Deadline())) / 2
	share := budget * time.Duration(cap(c.brains)) / time.Duration(max(waiting, cap(c.brains)))

	cell, err := bot.Player{Level: m.ComputerToMove(), ThinkTime: max(share, time.Millisecond)}.Move(ctx, m.Board())
	if err != nil {
		return nil, err
	}
	return match.Move{By: m.Holder(m.Turn()), Cell: cell, Number: m.MoveCount + 1}, nil
}
