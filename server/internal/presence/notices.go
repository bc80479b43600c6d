package presence

import (
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// A notice is an ephemeral record that lists the games at which a player is, at one server.
	noticeKind = "presence"
	leaseKind  = "presence lease"

	// leaseLife is how long notices outlive their server.
	leaseLife = 5 * time.Second
	// noticesAtOnce keeps short the commits that moves have to share.
	noticesAtOnce = 128
)

func noticeKey(server, player string) store.Key {
	return store.Key{Kind: noticeKind, Name: []byte(server + "/" + player)}
}

// A lease says that a server's notices hold. Changes counts its changes to them, so
// that others need not read them to see that they are the same.
type lease struct {
	Until   time.Time `json:"until"`
	Changes int       `json:"changes"`
}

// notices are what this server tells its peers.
type notices struct {
	writer *store.Batcher
	// server names the lease. It is empty while there is none.
	server string
	lease  lease
}

// publish tells peers of the visits that have changed. A server that nobody is
// visiting lets its lease run out, and then writes nothing.
func (t *Tracker) publish() {
	n := t.notices
	if !time.Now().Before(n.lease.Until) { // Peers may have removed the notices.
		n.server = ""
	}
	changed, visited := t.takeUnpublished(n.server == "")
	if len(changed) == 0 && (!visited || time.Until(n.lease.Until) > leaseLife/2) {
		return
	}
	if err := n.post(changed); err != nil {
		// There is no telling what the store holds, so the next round begins under a new name.
		n.lease = lease{}
	}
}

// takeUnpublished returns the games of each player whose visits have changed, or
// of every visitor, and reports whether there are any visitors.
func (t *Tracker) takeUnpublished(everyone bool) (games map[string][]match.ID, visited bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	visited = len(t.streams)+len(t.lingering) > 0
	if !everyone && len(t.unpublished) == 0 {
		return nil, visited
	}
	games = map[string][]match.ID{}
	if !everyone {
		for player := range t.unpublished {
			games[player] = nil
		}
	}
	add := func(v visit) {
		if everyone || t.unpublished[v.player] {
			games[v.player] = append(games[v.player], v.game)
		}
	}
	for v := range t.streams {
		add(v)
	}
	for v := range t.lingering {
		if t.streams[v] == 0 {
			add(v)
		}
	}
	clear(t.unpublished)
	return games, visited
}

// post renews the lease, and replaces the notices of some players.
func (n *notices) post(games map[string][]match.ID) error {
	if len(games) == 0 {
		return n.write(store.Write{}, n.lease.Changes)
	}
	for players := range slices.Chunk(slices.Collect(maps.Keys(games)), noticesAtOnce) {
		if n.server == "" {
			n.server = rand.Text()
			n.lease = lease{}
		}
		var w store.Write
		for _, player := range players {
			if key := noticeKey(n.server, player); games[player] == nil {
				w.Add(store.DeleteEphemeral(key))
			} else {
				w.Add(store.PutEphemeral(store.EphemeralOf(key, games[player])))
			}
		}
		if err := n.write(w, n.lease.Changes+1); err != nil {
			return err
		}
	}
	return nil
}

// write adds the next lease to a write, on condition that the store has not lost the last.
func (n *notices) write(w store.Write, changes int) error {
	key := store.Key{Kind: leaseKind, Name: []byte(n.server)}
	if !n.lease.Until.IsZero() {
		w.Require(store.EphemeralUnchanged(store.EphemeralOf(key, n.lease)))
	}
	n.lease = lease{Until: time.Now().Add(leaseLife).Round(0), Changes: changes}
	w.Add(store.PutEphemeral(store.EphemeralOf(key, n.lease)))
	return n.writer.Write(w)
}
