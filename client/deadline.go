package client

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// ServerTime returns the current time on the server's clock, estimated from the heartbeats that Watch and Play have
// received. Compare deadlines with this time instead of time.Now.
func (c *Client) ServerTime() time.Time { return time.Now().Add(time.Duration(c.skew.Load())) }

func (c *Client) recordServerTime(beat *pb.Heartbeat) {
	c.skew.Store(int64(time.Until(beat.GetServerTime().AsTime())))
}

// Deadline returns the current deadline for a snapshot from any call, such as the result of Move.
//
// The result is game.Deadline, unless a running Watch has since learned that an outage extended the deadline. (An
// outage of the server does not count against any clock.) To be notified of each such change, set
// WatchOptions.Deadlines.
func (c *Client) Deadline(game Game) time.Time {
	if deadline, extended := c.deadlines.find(game.ID, game.Version); extended {
		return deadline
	}
	return game.Deadline
}

// TimeLeftNow returns the time that is left on a side's clock now, or zero if the game has no clock. It uses
// [Client.ServerTime], and accounts for outages in the same way as [Client.Deadline].
func (c *Client) TimeLeftNow(game Game, side engine.Mark) time.Duration {
	left := game.TimeLeft(side)
	if side != game.Turn || !game.ClockRunning {
		return left
	}
	outageTime := game.outageTime + c.Deadline(game).Sub(game.Deadline)
	taken := c.ServerTime().Sub(game.Updated) - outageTime
	return max(0, left-max(0, taken))
}

// extendedDeadlines records, for each game that is being watched, the latest deadline that an outage has extended.
type extendedDeadlines struct {
	mu     sync.Mutex
	byGame map[string]extendedDeadline
}

type extendedDeadline struct {
	// watches is the number of Watch calls that hold this record.
	watches int
	// version is the game version to which deadline applies, or zero if no deadline has been extended.
	version  int
	deadline time.Time
}

// hold keeps a game's record until the matching call to release.
func (d *extendedDeadlines) hold(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byGame == nil {
		d.byGame = map[string]extendedDeadline{}
	}
	record := d.byGame[id]
	record.watches++
	d.byGame[id] = record
}

func (d *extendedDeadlines) release(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record := d.byGame[id]
	record.watches--
	d.byGame[id] = record
	if record.watches == 0 {
		delete(d.byGame, id)
	}
}

// extend records a game's new deadline. It ignores a deadline for an older version, which comes from a watch that
// lags behind another watch of the same game.
func (d *extendedDeadlines) extend(id string, version int, deadline time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if record, held := d.byGame[id]; held && version >= record.version {
		d.byGame[id] = extendedDeadline{watches: record.watches, version: version, deadline: deadline}
	}
}

func (d *extendedDeadlines) find(id string, version int) (deadline time.Time, extended bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	record := d.byGame[id]
	return record.deadline, record.version != 0 && record.version == version
}
