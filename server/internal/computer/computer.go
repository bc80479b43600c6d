// Package computer plays the server's side of games.
package computer

import (
	"context"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

const (
	// maxQueuedTurns bounds the turns in memory. The rest stay due in the store.
	maxQueuedTurns = 4096
	maxThinkTime   = 400 * time.Millisecond
)

// A Computer takes half the cores at most, and the more turns wait, the less
// each is thought about.
type Computer struct {
	referee *referee.Referee
	log     *slog.Logger
	workers int
	queue   chan *match.Snapshot
	// taken holds each turn that is queued or being played.
	taken sync.Map
}

type turn struct {
	game    match.ID
	version int
}

// New returns the computer for a referee's games. It plays once Run is called.
func New(r *referee.Referee, log *slog.Logger) *Computer {
	c := &Computer{referee: r, log: log, workers: max(1, runtime.GOMAXPROCS(0)/2), queue: make(chan *match.Snapshot, maxQueuedTurns)}
	r.Subscribe(c.enqueue)
	return c
}

// enqueue queues a game if it is the computer's turn. A turn that is dropped or
// fails falls due in the store, and so comes here again.
func (c *Computer) enqueue(game *match.Snapshot) {
	if game.ComputerToMove() == 0 {
		return
	}
	t := turn{game.ID, game.Version}
	if _, taken := c.taken.LoadOrStore(t, nil); !taken {
		select {
		case c.queue <- game:
		default:
			c.taken.Delete(t)
		}
	}
}

// Run plays the turns that come, until ctx ends.
func (c *Computer) Run(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	for range c.workers {
		wg.Go(func() {
			for {
				select {
				case game := <-c.queue:
					move, err := c.think(ctx, game)
					wg.Go(func() { c.play(ctx, game, move, err) }) // No worker waits for the disk.
				case <-ctx.Done():
					return
				}
			}
		})
	}
}

func (c *Computer) think(ctx context.Context, game *match.Snapshot) (match.Move, error) {
	// All who wait share one turn's thinking, or half the time that is left.
	budget := min(maxThinkTime, time.Until(game.Deadline(nil))/2)
	share := budget / time.Duration(1+len(c.queue)/c.workers)
	cell, err := bot.Player{Level: game.ComputerToMove(), ThinkTime: max(share, 1)}.Move(ctx, game.Board())
	return match.Move{By: game.Seats.Holder(game.Turn()), Cell: cell, Number: game.MoveCount + 1}, err
}

func (c *Computer) play(ctx context.Context, game *match.Snapshot, move match.Move, err error) {
	defer c.taken.Delete(turn{game.ID, game.Version})
	if err == nil {
		_, err = c.referee.Do(ctx, game.ID, move)
	}
	if err != nil {
		c.log.Debug("the computer's move was not made", "game", game.ID, "error", err)
	}
}
