package table

import (
	"context"
	"iter"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// A Link is the state of the connection to a server.
type Link struct {
	// Now tells the time by the server's clock.
	Now      func() time.Time
	listener atomic.Pointer[func(error)]
}

// Listen has f told, in place of any before it, why the server went away, and
// nil when it is back.
func (l *Link) Listen(f func(error)) { l.listener.Store(&f) }

// Report is a client.Config.OnConnection.
func (l *Link) Report(err error) {
	if f := l.listener.Load(); f != nil {
		(*f)(err)
	}
}

// Online is a game on a server.
type Online struct {
	Client *client.Client
	ID     string
	Side   engine.Mark // None to watch
}

// Watch implements Table.
func (t Online) Watch(ctx context.Context, awaitRematch bool) iter.Seq2[Position, error] {
	return func(yield func(Position, error) bool) {
		options := client.WatchOptions{AwaitRematch: awaitRematch && t.Side != engine.None}
		for g, err := range t.Client.Watch(ctx, t.ID, options) {
			if !yield(Seen(g, t.Side), err) {
				return
			}
		}
	}
}

// Move implements Table.
func (t Online) Move(ctx context.Context, from Position, cell engine.Cell) (Position, error) {
	g, err := t.Client.Move(ctx, from.Game, cell)
	return Seen(g, t.Side), err
}

// Resign implements Table.
func (t Online) Resign(ctx context.Context) (Position, error) {
	g, err := t.Client.Resign(ctx, t.ID)
	return Seen(g, t.Side), err
}

// Rematch implements Table.
func (t Online) Rematch(ctx context.Context) (Table, error) {
	seat, err := t.Client.Rematch(ctx, t.ID)
	return Online{t.Client, seat.Game.ID, seat.Mark}, err
}

// Decline implements Table.
func (t Online) Decline(ctx context.Context, finished Position) error {
	_, err := t.Client.Resign(ctx, finished.RematchID)
	return err
}
