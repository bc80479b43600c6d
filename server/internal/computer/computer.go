// Package computer plays the server's side of games, and analyses positions.
package computer

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// maxQueuedTasks bounds those in a queue, besides each owner's first. Further
// turns stay due in the store.
const maxQueuedTasks = 4096

// A Computer searches on half the cores at most, and the more turns wait, the less
// each is thought about. Turns that need no search have a queue of their own.
type Computer struct {
	referee     *games.Referee
	search      think.Search
	log         *slog.Logger
	slow, quick *queue
	// taken holds each turn that is queued or being played.
	taken sync.Map
	// stopped is closed once nothing more is taken from the queues.
	stopped chan struct{}

	mu sync.Mutex
	// analyses counts those that each player has in the queue.
	analyses map[string]int
}

type turn struct {
	game    match.ID
	version int
}

// New returns the computer for a referee's games.
func New(r *games.Referee, bus *cluster.Bus, runner *jobs.Runner, search think.Search, log *slog.Logger) *Computer {
	c := newComputer()
	c.referee, c.search, c.log = r, search, log
	bus.Subscribe(cluster.Games, func(change cluster.Change) {
		if change.Game != nil { // Otherwise another server has stored the game, and its computer takes the turn.
			c.enqueue(change.Game)
		}
	})
	runner.Go(c.Run)
	return c
}

// newComputer returns one that can only analyse.
func newComputer() *Computer {
	return &Computer{slow: newQueue(), quick: newQueue(), stopped: make(chan struct{}), analyses: map[string]int{}}
}

// enqueue queues a game if it is the computer's turn. A turn that is dropped or
// fails falls due in the store, and so comes here again.
func (c *Computer) enqueue(game *match.Snapshot) {
	if game.ComputerToMove() == 0 {
		return
	}
	waitIn := c.quick
	searches := game.ComputerToMove() >= bot.Hard || game.DrawOffer != engine.None
	if searches && game.Setup.Rules.Size > 3 {
		waitIn = c.slow
	}
	t := turn{game.ID, game.Version}
	takeTurn := func(ctx context.Context, sharers int, release func()) {
		command, err := c.think(ctx, game, sharers)
		release() // No core waits for the disk.
		c.play(ctx, game, command, err)
	}
	// A tournament counts as one opponent.
	opponent := cmp.Or(string(game.Setup.Tournament), game.Seats.Holder(game.Turn().Opponent()).ID)
	if _, taken := c.taken.LoadOrStore(t, nil); !taken && !waitIn.add(opponent, takeTurn) {
		c.taken.Delete(t)
	}
}

// Run plays the turns that come, until ctx ends.
func (c *Computer) Run(ctx context.Context) {
	defer close(c.stopped)
	var wg sync.WaitGroup
	wg.Go(func() { c.serve(ctx, c.quick, 1) })
	c.serve(ctx, c.slow, max(1, runtime.GOMAXPROCS(0)/2))
	wg.Wait()
}

func (c *Computer) serve(ctx context.Context, q *queue, cores int) {
	var wg sync.WaitGroup
	defer wg.Wait()
	free := semaphore.NewWeighted(int64(cores))
	for ctx.Err() == nil {
		for _, j := range q.nextRound(ctx) {
			if free.Acquire(ctx, 1) != nil {
				return
			}
			wg.Go(func() { j.task(ctx, max(1, j.sharers/cores), func() { free.Release(1) }) })
		}
		// The next round is made up only when it can begin, so that it misses nobody.
		if free.Acquire(ctx, 1) == nil {
			free.Release(1)
		}
	}
}

// think takes its share of one turn's time.
//
// A panic would stop each server in turn, as each took the game up. So after one,
// the game goes on with any move at all.
func (c *Computer) think(ctx context.Context, game *match.Snapshot, sharers int) (command match.Command, err error) {
	defer func() {
		if p := recover(); p != nil {
			c.log.Error("computer search panicked", "game", game.ID, "panic", p, "stack", string(debug.Stack()))
			command = think.Move(game, firstLegalCell(game.Board()))
		}
	}()
	return think.Turn(ctx, game, think.Time(game)/time.Duration(sharers), c.search)
}

func firstLegalCell(board *engine.Game) engine.Cell {
	size := board.Rules().Size
	for i := range size * size {
		if cell := (engine.Cell{Row: i / size, Col: i % size}); board.Check(board.Turn(), cell) == nil {
			return cell
		}
	}
	return engine.Cell{}
}

func (c *Computer) play(ctx context.Context, game *match.Snapshot, command match.Command, err error) {
	defer c.taken.Delete(turn{game.ID, game.Version})
	if err == nil {
		_, err = c.referee.Do(ctx, game.ID, command)
	}
	if err != nil {
		c.log.Debug("computer move failed", "game", game.ID, "error", err)
	}
}
