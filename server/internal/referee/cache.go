package referee

import (
	"container/list"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A game that nobody is using stays in memory for idleLife, within a budget, if
// it is unfinished or long enough to be costly to read again. A game weighs one
// for each version or move of its opening, about 250 bytes, and roomWeight besides.
const (
	idleLife   = time.Minute
	idleBudget = 100_000
	roomWeight = 5
	longGame   = 100
)

// A cache holds the rooms. A room stays while it has users, so a game never
// has two.
type cache struct {
	mu    sync.Mutex
	rooms map[match.ID]*room
	// idle lists the rooms without users, the longest idle first.
	idle       list.List
	idleWeight int
}

func newCache() *cache { return &cache{rooms: map[match.ID]*room{}} }

// enter returns a game's room, which may be empty. Follow it with leave.
func (c *cache) enter(id match.ID) *room {
	c.mu.Lock()
	defer c.mu.Unlock()
	rm := c.rooms[id]
	if rm == nil {
		rm = newRoom(id)
		c.rooms[id] = rm
	} else if rm.idle != nil {
		c.unlist(rm)
	}
	rm.users++
	return rm
}

func (c *cache) leave(rm *room) {
	c.mu.Lock()
	defer c.mu.Unlock()
	rm.users--
	if rm.users > 0 {
		return
	}
	m, _ := rm.peek()
	if m == nil || m.Over() && m.MoveCount < longGame {
		delete(c.rooms, rm.id)
		return
	}
	rm.idle = c.idle.PushBack(rm)
	rm.idleSince = time.Now()
	rm.weight = roomWeight + m.Version + len(m.Setup.Opening)
	c.idleWeight += rm.weight
	for c.idleWeight > idleBudget {
		c.evict(c.longestIdle())
	}
}

// hint passes news of a version on to a game's room, if it has one.
func (c *cache) hint(id match.ID, version int) {
	c.mu.Lock()
	rm := c.rooms[id]
	c.mu.Unlock()
	if rm != nil {
		rm.hint(version)
	}
}

// inUse returns the rooms that have users.
func (c *cache) inUse() (rooms []*room) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, rm := range c.rooms {
		if rm.users > 0 {
			rooms = append(rooms, rm)
		}
	}
	return rooms
}

// evictIdle drops the games that have been idle too long.
func (c *cache) evictIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.idle.Len() > 0 && time.Since(c.longestIdle().idleSince) > idleLife {
		c.evict(c.longestIdle())
	}
}

// evictEnded drops the idle games that ended before a time.
func (c *cache) evictEnded(before time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, rm := range c.rooms {
		m, _ := rm.peek()
		if rm.idle != nil && m.Over() && m.Updated.Before(before) {
			c.evict(rm)
		}
	}
}

func (c *cache) longestIdle() *room { return c.idle.Front().Value.(*room) }

func (c *cache) evict(rm *room) {
	c.unlist(rm)
	delete(c.rooms, rm.id)
}

func (c *cache) unlist(rm *room) {
	c.idle.Remove(rm.idle)
	rm.idle = nil
	c.idleWeight -= rm.weight
}
