// Package computer plays the built-in opponent's moves on the server, and analyzes positions.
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

// maxQueuedTasks limits the tasks in a queue, except that each owner's first task is always accepted. A turn that does
// not fit is dropped, and is queued again when its game's due time passes.
const maxQueuedTasks = 4096

// A Computer plays the computer's turns. It searches on at most half of the cores. The more turns are waiting, the
// shorter each search is. Turns that need no long search have a separate queue.
type Computer struct {
	referee     *games.Referee
	search      think.Search
	log         *slog.Logger
	slow, quick *queue
	// pending is the set of turns that are queued or being played.
	pending sync.Map
	// stopped is closed when the computer has stopped taking tasks from the queues.
	stopped chan struct{}

	mu sync.Mutex
	// analyses counts each player's pending analyses.
	analyses map[string]int
}

type turn struct {
	game    match.ID
	version int
}

// New returns a Computer that plays in a referee's games.
func New(r *games.Referee, bus *cluster.Bus, runner *jobs.Runner, search think.Search, log *slog.Logger) *Computer {
	c := newComputer()
	c.referee, c.search, c.log = r, search, log
	bus.Subscribe(cluster.Games, func(change cluster.Change) {
		// Game is nil if another server stored the change. That server's computer plays the turn.
		if change.Game != nil {
			c.enqueue(change.Game)
		}
	})
	runner.Go(c.run)
	return c
}

// newComputer returns a Computer that can analyze positions but is not connected to any games.
func newComputer() *Computer {
	return &Computer{slow: newQueue(), quick: newQueue(), stopped: make(chan struct{}), analyses: map[string]int{}}
}

// enqueue queues a game if it is the computer's turn. If the turn is dropped or fails, the game becomes due in the
// store and is passed to enqueue again.
func (c *Computer) enqueue(game *match.Snapshot) {
	if game.ComputerToMove() == 0 {
		return
	}
	q := c.quick
	searches := game.ComputerToMove() >= bot.Hard || game.DrawOffer != engine.None || game.Swap2.InProgress()
	if searches && game.Setup.Rules.Size > 3 {
		q = c.slow
	}
	t := turn{game.ID, game.Version}
	playTurn := func(ctx context.Context, sharers int, release func()) {
		defer c.pending.Delete(t)
		command, err := c.think(ctx, game, sharers)
		release() // Do not hold a core while the move is committed.
		if err == nil {
			_, err = c.referee.Do(ctx, game.ID, command)
		}
		if err != nil {
			c.log.Debug("computer move failed", "game", game.ID, "error", err)
		}
	}
	// The turn's owner in the queue is the opponent. For fair scheduling, a whole tournament counts as one opponent.
	opponent := cmp.Or(string(game.Setup.Tournament), game.Seats.Holder(game.Turn().Opponent()).ID)
	if _, pending := c.pending.LoadOrStore(t, nil); !pending && !q.add(opponent, playTurn) {
		c.pending.Delete(t)
	}
}

// run executes the queued turns and analyses until ctx ends.
func (c *Computer) run(ctx context.Context) {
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
		// Wait for a free core before forming the next round, so that the round includes every owner that is waiting by
		// then.
		if free.Acquire(ctx, 1) == nil {
			free.Release(1)
		}
	}
}

// think chooses the computer's command, in 1/sharers of the normal thinking time.
//
// An unrecovered panic would crash one server after another, as each one picked up the game. So after a panic, think
// falls back on a command that needs no search.
func (c *Computer) think(ctx context.Context, game *match.Snapshot, sharers int) (command match.Command, err error) {
	defer func() {
		if p := recover(); p != nil {
			c.log.Error("computer search panicked", "game", game.ID, "panic", p, "stack", string(debug.Stack()))
			command = fallbackCommand(game)
		}
	}()
	return think.PlayTurn(ctx, game, think.TimeAllowed(game)/time.Duration(sharers), c.search)
}

func fallbackCommand(game *match.Snapshot) match.Command {
	switch {
	case game.Swap2.Step.AllowsSide():
		return think.OpeningCommand(game, engine.Swap2Action{Side: engine.O})
	case game.Swap2.InProgress():
		return think.OpeningCommand(game, engine.Swap2Action{Cells: []engine.Cell{{Col: 0}, {Col: 1}, {Col: 2}}})
	default:
		return think.MoveCommand(game, firstLegalCell(game.Board()))
	}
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
