package play

import (
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// A Connection reports changes in the connection to a server, and computes remaining time from the server's clock.
// A nil Connection stands for an offline game: Deadline and TimeLeft then use the local clock.
type Connection struct {
	Client   *client.Client
	listener atomic.Pointer[func(error)]
}

// Listen sets the function to call when the connection changes, replacing any previous one. The function receives
// the error when the connection is lost, and nil when it is restored.
func (c *Connection) Listen(f func(error)) { c.listener.Store(&f) }

// Listener returns the function that was last passed to Listen, or a function that does nothing.
func (c *Connection) Listener() func(error) {
	if f := c.listener.Load(); f != nil {
		return *f
	}
	return func(error) {}
}

// Report passes err to the listener, if there is one. Use it as client.Config.OnConnection.
func (c *Connection) Report(err error) { c.Listener()(err) }

// Deadline returns the current deadline and the time remaining until it.
func (c *Connection) Deadline(p Position) (deadline time.Time, left time.Duration) {
	if c == nil {
		return p.Deadline, max(0, time.Until(p.Deadline))
	}
	deadline = c.Client.Deadline(p.Game)
	return deadline, max(0, deadline.Sub(c.Client.ServerTime()))
}

// TimeLeft returns the time currently remaining on a side's clock.
func (c *Connection) TimeLeft(p Position, side engine.Mark) time.Duration {
	switch {
	case c != nil:
		return c.Client.TimeLeftNow(p.Game, side)
	case side == p.Turn && p.ClockRunning:
		return max(0, p.TimeLeft(side)-time.Since(p.Updated))
	default:
		return p.TimeLeft(side)
	}
}
