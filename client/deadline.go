package client

import (
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// ServerTime returns the time by the server's clock, as well as Watch has been
// able to tell. Compare a deadline with this.
func (c *Client) ServerTime() time.Time { return time.Now().Add(time.Duration(c.skew.Load())) }

func (c *Client) noteServerTime(beat *pb.Heartbeat) {
	c.skew.Store(int64(time.Until(beat.GetServerTime().AsTime())))
}

// Deadline returns when the time runs out in a snapshot from any call, such as the reply to a Move.
// That is game.Deadline, unless a running Watch has since learned that an outage has moved it: the time
// for which a server was down is charged to nobody. WatchOptions.Deadlines reports each such change.
func (c *Client) Deadline(game Game) time.Time {
	if deadline, moved := c.deadlines.find(game.ID, game.Version); moved {
		return deadline
	}
	return game.Deadline
}

// TimeLeftNow returns what a side's clock shows now, or zero if the game has none. It
// allows for the server's time and its outages as Deadline does.
func (c *Client) TimeLeftNow(game Game, side engine.Mark) time.Duration {
	left := game.TimeLeft(side)
	if side != game.Turn || !game.ClockRunning {
		return left
	}
	outages := game.outages + c.Deadline(game).Sub(game.Deadline)
	taken := c.ServerTime().Sub(game.Updated) - outages
	return max(0, left-max(0, taken))
}

// movedDeadlines has, for each game that is being watched, the latest deadline that an outage has moved.
type movedDeadlines struct {
	mu     sync.Mutex
	byGame map[string]movedDeadline
}

type movedDeadline struct {
	// watches counts the calls of Watch that hold the entry.
	watches int
	// version is the one to which the deadline applies, or zero if none has moved.
	version  int
	deadline time.Time
}

// hold keeps a game's entry until release is called.
func (d *movedDeadlines) hold(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byGame == nil {
		d.byGame = map[string]movedDeadline{}
	}
	entry := d.byGame[id]
	entry.watches++
	d.byGame[id] = entry
}

func (d *movedDeadlines) release(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	entry := d.byGame[id]
	entry.watches--
	d.byGame[id] = entry
	if entry.watches == 0 {
		delete(d.byGame, id)
	}
}

// move ignores a watch that lags behind another of the same game.
func (d *movedDeadlines) move(id string, version int, deadline time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if entry, held := d.byGame[id]; held && version >= entry.version {
		d.byGame[id] = movedDeadline{watches: entry.watches, version: version, deadline: deadline}
	}
}

func (d *movedDeadlines) find(id string, version int) (deadline time.Time, moved bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	entry := d.byGame[id]
	return entry.deadline, entry.version != 0 && entry.version == version
}
