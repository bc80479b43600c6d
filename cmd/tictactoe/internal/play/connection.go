package play

import (
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// A Connection is the state of the connection to a server. It keeps the time by the
// server's clock. For that, a nil one is offline.
type Connection struct {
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

// Deadline returns the deadline in force, and how long it is until then.
func (c *Connection) Deadline(p Position) (deadline time.Time, left time.Duration) {
	if c == nil {
		return p.Deadline, max(0, time.Until(p.Deadline))
	}
	deadline = c.Client.Deadline(p.Game)
	return deadline, max(0, deadline.Sub(c.Client.ServerTime()))
}

// TimeLeft returns what a side's clock shows now.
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
