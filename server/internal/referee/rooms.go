package referee

import (
	"container/list"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A game that nobody is using stays in memory for idleLife, within a budget, if
// it is unfinished or long enough to be costly to read again. A game weighs one
// for each version, about 200 bytes, and roomWeight besides.
const (
	idleLife   = time.Minute
	idleBudget = 100_000
	roomWeight = 5
	longGame   = 100
)

// rooms is the cache of games. A room stays while it has visitors, so a game
// never has two.
type rooms struct {
	mu         sync.Mutex
	byID       map[match.ID]*room
	idle       list.List // of rooms without visitors, the longest idle first
	idleWeight int
}

func newRooms() *rooms { return &rooms{byID: map[match.ID]*room{}} }

// enter returns a game's room, which may be empty. Follow it with leave.
func (rs *rooms) enter(id match.ID) *room {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rm := rs.byID[id]
	if rm == nil {
		rm = &room{id: id, floor: make(chan struct{}, 1)}
		rs.byID[id] = rm
	} else if rm.idle != nil {
		rs.unlist(rm)
	}
	rm.visitors++
	return rm
}

func (rs *rooms) leave(rm *room) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rm.visitors--; rm.visitors > 0 {
		return
	}
	m, _ := rm.peek()
	if m == nil || m.Over() && m.Version < longGame {
		delete(rs.byID, rm.id)
		return
	}
	rm.idle, rm.idleSince, rm.weight = rs.idle.PushBack(rm), time.Now(), roomWeight+m.Version
	rs.idleWeight += rm.weight
	rs.evictWhile(func(*room) bool { return rs.idleWeight > idleBudget })
}

// hint passes news on to a game's room, if it has one.
func (rs *rooms) hint(head store.Head) {
	rs.mu.Lock()
	rm := rs.byID[head.Game]
	rs.mu.Unlock()
	if rm != nil {
		rm.hint(head.Version)
	}
}

// inUse returns the games that have visitors.
func (rs *rooms) inUse() (ids []match.ID) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for id, rm := range rs.byID {
		if rm.visitors > 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// tidy drops the games that have been idle too long.
func (rs *rooms) tidy(now time.Time) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.evictWhile(func(oldest *room) bool { return now.Sub(oldest.idleSince) > idleLife })
}

// forgetEnded drops the idle games that ended before a time.
func (rs *rooms) forgetEnded(before time.Time) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, rm := range rs.byID {
		if m, _ := rm.peek(); rm.idle != nil && m.Over() && m.Updated.Before(before) {
			rs.unlist(rm)
			delete(rs.byID, rm.id)
		}
	}
}

func (rs *rooms) evictWhile(should func(oldest *room) bool) {
	for rs.idle.Len() > 0 {
		oldest := rs.idle.Front().Value.(*room)
		if !should(oldest) {
			return
		}
		rs.unlist(oldest)
		delete(rs.byID, oldest.id)
	}
}

func (rs *rooms) unlist(rm *room) {
	rs.idle.Remove(rm.idle)
	rm.idle = nil
	rs.idleWeight -= rm.weight
}
