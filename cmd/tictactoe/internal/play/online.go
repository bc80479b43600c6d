package play

import (
	"context"
	"iter"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// A Connection is the state of the connection to a server.
type Connection struct {
	// Client knows the server's time, and the deadlines in force.
	Client   *client.Client
	listener atomic.Pointer[func(error)]
}

// Listen has f told, in place of any before it, why the server went away, and
// nil when it is back.
func (c *Connection) Listen(f func(error)) { c.listener.Store(&f) }

// Report is a client.Config.OnConnection.
func (c *Connection) Report(err error) {
	if f := c.listener.Load(); f != nil {
		(*f)(err)
	}
}

// Online is a game on a server.
type Online struct {
	Client *client.Client
	ID     string
	// Side is None for a spectator.
	Side engine.Mark
}

// Watch implements Game.
func (g Online) Watch(ctx context.Context, awaitRematch bool) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		options := client.WatchOptions{AwaitRematch: awaitRematch && g.Side != engine.None}
		for game, err := range g.Client.Watch(ctx, g.ID, options) {
			if !yield(Seen(game, g.Side), err) {
				return
			}
		}
	}
}

// Move implements Game.
func (g Online) Move(ctx context.Context, from Position, cell engine.Cell) (Position, error) {
	game, err := g.Client.Move(ctx, from.Game, cell)
	return Seen(game, g.Side), err
}

// Resign implements Game.
func (g Online) Resign(ctx context.Context) (Position, error) {
	game, err := g.Client.Resign(ctx, g.ID)
	return Seen(game, g.Side), err
}

// Rematch implements Game.
func (g Online) Rematch(ctx context.Context) (Game, error) {
	seat, err := g.Client.Rematch(ctx, g.ID)
	return Online{g.Client, seat.Game.ID, seat.Mark}, err
}

// Decline implements Game.
func (g Online) Decline(ctx context.Context, finished Position) error {
	_, err := g.Client.Resign(ctx, finished.RematchID)
	return err
}
