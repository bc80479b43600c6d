package search

import (
	"hash/maphash"
	"runtime"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/engine"
)

// keptTables holds transposition tables between the moves of a game, for Resume.
var keptTables = tableShelf{seed: maphash.MakeSeed()}

// A tableShelf holds the tables that no search is using. Tables do not belong to games. One is created only if all
// others are in use, so their number depends on the concurrent searches and not on the number of games. If games
// outnumber tables, they share them, and overwrite some of each other's entries.
type tableShelf struct {
	seed maphash.Seed

	mu sync.Mutex
	// idle is in order of last use, oldest first.
	idle []*table
}

// take removes a table from the shelf, and prepares it for searching p.
func (s *tableShelf) take(p *Position) *table {
	// The salt keeps apart the entries for different rules, and those of two computers that play each other.
	type player struct {
		rules engine.Rules
		side  side
	}
	salt := maphash.Comparable(s.seed, player{p.gameRules, p.turn})
	t := s.remove(p.hashBefore(2) ^ salt)
	if t == nil {
		t = &table{slots: make([]slot, maxEntries)}
	}
	t.salt, t.root = salt, p.hash^salt
	t.generation++
	return t
}

// remove removes the table with the given root or, if there is none, the one that has been idle the longest. It
// returns nil if the shelf is empty.
func (s *tableShelf) remove(root uint64) *table {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return nil
	}
	i := max(0, slices.IndexFunc(s.idle, func(t *table) bool { return t.root == root }))
	t := s.idle[i]
	s.idle = slices.Delete(s.idle, i, i+1)
	return t
}

// put returns a table to the shelf, which keeps at most one table for each core.
func (s *tableShelf) put(t *table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, t)
	s.idle = slices.Delete(s.idle, 0, max(0, len(s.idle)-runtime.GOMAXPROCS(0)))
}

// hashBefore returns the hash that the position had the given number of plies ago, or that of the empty board.
func (p *Position) hashBefore(plies int) uint64 {
	hash := p.hash
	for i := max(0, len(p.history)-plies); i < len(p.history); i++ {
		hash ^= zobristKey(p.history[i].cell, side(i%2))
	}
	return hash
}
