package client

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// ServerTime returns the time by the server's clock, as well as Watch has been
// able to tell. Compare a deadline with this.
func (c *Client) ServerTime() time.Time { return time.Now().Add(time.Duration(c.skew.Load())) }

// Deadline returns when a game's time runs out. That is game.Deadline, unless a
// Watch of the game is running and has learned of a later one: the time for
// which a server was down is charged to nobody. A Watch learns nothing while the
// body of its loop runs, so call this from another goroutine.
func (c *Client) Deadline(game Game) time.Time {
	if told, known := c.watches.find(game.ID, func(a *asides) bool { return a.version == game.Version && !a.deadline.IsZero() }); known {
		return told.deadline
	}
	return game.Deadline
}

// TimeLeftNow returns what a side's clock shows now, or zero if the game has none. It
// learns of the server's time and its outages as Deadline does.
func (c *Client) TimeLeftNow(game Game, side engine.Mark) time.Duration {
	left := game.TimeLeft(side)
	if side != game.Turn || !game.ClockRuns() {
		return left
	}
	outages := c.Deadline(game).Sub(game.Deadline)
	taken := c.ServerTime().Sub(game.Updated) - outages
	return max(0, left-max(0, taken))
}

func (c *Client) noteServerTime(beat *pb.Heartbeat) {
	c.skew.Store(int64(time.Until(beat.GetServerTime().AsTime())))
}
