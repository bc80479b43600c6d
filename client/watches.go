package client

import (
	"slices"
	"sync"
	"time"
)

// asides are what one call of Watch has been told besides the game itself.
type asides struct {
	// deadline is the one in force for the game at version, or zero if none is known.
	deadline time.Time
	version  int
	// presence is nil while it is not known.
	presence *Presence
}

// watches holds the asides of each call of Watch that is running, by the id of its game.
type watches struct {
	mu     sync.Mutex
	byGame map[string][]*asides
}

// add lists a call under a game, until remove is called.
func (w *watches) add(id string, a *asides) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[string][]*asides{}
	}
	w.byGame[id] = append(w.byGame[id], a)
}

func (w *watches) remove(id string, a *asides) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.byGame[id] = slices.DeleteFunc(w.byGame[id], func(other *asides) bool { return other == a })
	if len(w.byGame[id]) == 0 {
		delete(w.byGame, id)
	}
}

// update makes a change to the asides of a call.
func (w *watches) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

// find returns the asides of the first call that watches a game and knows what is wanted.
func (w *watches) find(id string, knows func(*asides) bool) (a asides, found bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if i := slices.IndexFunc(w.byGame[id], knows); i >= 0 {
		return *w.byGame[id][i], true
	}
	return a, false
}
