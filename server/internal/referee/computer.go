package referee

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// maxQueuedTurns bounds the turns in memory. The rest stay due in the store.
const maxQueuedTurns = 4096

// computer plays the server's side of games. Its thinking takes half the cores
// at most, and the more turns wait, the less each is thought about.
type computer struct {
	referee *Referee
	brains  int
	queue   chan turn
	taken   sync.Map // the turns that are queued or being played
}

type turn struct {
	game    match.ID
	version int
}

func newComputer(r *Referee) *computer {
	return &computer{referee: r, brains: max(1, runtime.GOMAXPROCS(0)/2), queue: make(chan turn, maxQueuedTurns)}
}

// notice queues the turn if it is the computer's. A turn that is dropped or
// fails falls due in the store, and is noticed again.
func (c *computer) notice(s *match.Snapshot) {
	if s.ComputerToMove() == 0 {
		return
	}
	t := turn{s.ID, s.Version}
	if _, taken := c.taken.LoadOrStore(t, nil); !taken {
		select {
		case c.queue <- t:
		default:
			c.taken.Delete(t)
		}
	}
}

func (c *computer) run(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	for range c.brains {
		wg.Go(func() {
			for {
				select {
				case t := <-c.queue:
					move, err := c.think(ctx, t.game)
					wg.Go(func() { c.play(ctx, t, move, err) }) // No brain waits for the disk.
				case <-ctx.Done():
					return
				}
			}
		})
	}
}

// think returns the computer's move, or nil if it is no longer its turn.
func (c *computer) think(ctx context.Context, id match.ID) (match.Command, error) {
	m, err := c.referee.Get(ctx, id)
	if err != nil || m.ComputerToMove() == 0 {
		return nil, err
	}
	// All who wait share one turn's thinking, or half the time that is left.
	budget := min(400*time.Millisecond, time.Until(m.Deadline())/2)
	share := budget / time.Duration(1+len(c.queue)/c.brains)
	cell, err := bot.Player{Level: m.ComputerToMove(), ThinkTime: max(share, 1)}.Move(ctx, m.Board())
	if err != nil {
		return nil, err
	}
	return match.Move{By: m.Holder(m.Turn()), Cell: cell, Number: m.MoveCount + 1}, nil
}

func (c *computer) play(ctx context.Context, t turn, move match.Command, err error) {
	defer c.taken.Delete(t)
	if move != nil {
		_, err = c.referee.Do(ctx, t.game, move)
	}
	if err != nil {
		c.referee.log.Debug("the computer's move was not made", "game", t.game, "error", err)
	}
}
