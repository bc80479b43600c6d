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
		var last Position
		for { // A server awaits a rematch only for so long.
			for game, err := range g.Client.Watch(ctx, g.ID, options) {
				last = Seen(game, g.Side)
				if !yield(last, err) || err != nil {
					return
				}
			}
			if !options.AwaitRematch || last.Cancelled() {
				return
			} else if last.RematchID != "" {
				g.watchRematch(ctx, last, yield)
				return
			}
		}
	}
}

// watchRematch yields a finished game again whenever its rematch changes, until that is settled.
func (g Online) watchRematch(ctx context.Context, finished Position, yield func(Position, error) bool) {
	for next, err := range g.Client.Watch(ctx, finished.RematchID, client.WatchOptions{}) {
		switch {
		case err != nil: // The finished game can still be looked at.
			return
		case next.X.ID != "" && next.O.ID != "":
			finished.Rematch = RematchBegun
		case next.Over():
			finished.Rematch = RematchCalledOff
		case next.Player(g.Side.Opponent()).ID != "": // The marks are swapped.
			finished.Rematch = RematchSent
		default:
			finished.Rematch = RematchReceived
		}
		if !yield(finished, nil) || !next.Waiting() {
			return
		}
	}
}

// Move implements Game.
func (g Online) Move(ctx context.Context, from Position, cell engine.Cell) (Position, error) {
	game, err := g.Client.Move(ctx, from.Game, cell)
	return Seen(game, g.Side), err
}

// Resign implements Game.
func (g Online) Resign(ctx context.Context, from Position) (Position, error) {
	giveUp := g.Client.Resign
	if from.Waiting() {
		giveUp = g.Client.CallOff
	}
	game, err := giveUp(ctx, g.ID)
	return Seen(game, g.Side), err
}

// Rematch implements Game.
func (g Online) Rematch(ctx context.Context) (Game, error) {
	seat, err := g.Client.Rematch(ctx, g.ID)
	return Online{g.Client, seat.Game.ID, seat.Mark}, err
}

// Decline implements Game.
func (g Online) Decline(ctx context.Context, finished Position) error {
	_, err := g.Client.CallOff(ctx, finished.RematchID)
	return err
}
