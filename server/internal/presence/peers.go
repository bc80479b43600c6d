package presence

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// peers are the other servers, as their leases and notices show them.
type peers struct {
	reader *store.Reader
	writer *store.Batcher
	// heard is each peer's count of changes when all followers were last brought up to date.
	heard map[string]int
}

// hearPeers tells followers who is at other servers: those that have just asked,
// and all of them if a peer has changed. While the store is away they keep what they know.
func (t *Tracker) hearPeers(ctx context.Context) {
	t.mu.Lock()
	asking := maps.Clone(t.lookUps)
	clear(t.lookUps)
	idle := len(t.followers) == 0 && t.notices.server == ""
	t.mu.Unlock()
	defer func() {
		for _, heard := range asking {
			close(heard)
		}
	}()
	if idle {
		return
	}
	live, err := t.peers.live(ctx, t.notices.server)
	var visits map[visit]bool
	seats := t.seatsOf(asking, t.peers.heard == nil || !maps.Equal(live, t.peers.heard))
	if err == nil {
		visits, err = t.peers.visits(ctx, live, playersIn(seats))
	}
	if err != nil {
		t.peers.heard = nil
		return
	}
	t.peers.heard = live

	t.mu.Lock()
	defer t.mu.Unlock()
	for f, s := range seats {
		there := func(p *match.Player) bool {
			return p != nil && (visits[visit{p.ID, f.game}] || visits[visit{p.ID, Everywhere}])
		}
		f.elsewhere = Presence{X: there(s.X), O: there(s.O)}
		f.signalChange()
	}
}

// seatsOf returns whom some followers follow, or whom all do.
func (t *Tracker) seatsOf(some map[*Follower]chan struct{}, all bool) map[*Follower]match.Seats {
	t.mu.Lock()
	defer t.mu.Unlock()
	seats := map[*Follower]match.Seats{}
	for f := range some {
		seats[f] = f.seats
	}
	if all {
		for _, followers := range t.followers {
			for f := range followers {
				seats[f] = f.seats
			}
		}
	}
	return seats
}

// live returns the servers other than one's own that hold leases, with their counts
// of changes. It clears up after those whose leases have run out.
func (p *peers) live(ctx context.Context, own string) (map[string]int, error) {
	records, err := p.reader.Ephemerals(ctx, leaseKind)
	if err != nil {
		return nil, err
	}
	live := map[string]int{}
	for _, record := range records {
		var l lease
		if server := string(record.Name); server == own {
			continue
		} else if json.Unmarshal([]byte(record.Value), &l) == nil && time.Now().Before(l.Until) {
			live[server] = l.Changes
		} else if err := p.clearUp(ctx, record); err != nil {
			return nil, err
		}
	}
	return live, nil
}

// clearUp removes some of the notices of a lease that has run out, and the lease with the last of them.
func (p *peers) clearUp(ctx context.Context, expired store.Ephemeral) error {
	prefix := noticeKey(string(expired.Name), "")
	records, err := p.reader.EphemeralsAfter(ctx, prefix, noticesAtOnce)
	if err != nil {
		return err
	}
	var w store.Write
	for _, record := range records {
		if bytes.HasPrefix(record.Name, prefix.Name) {
			w.Add(store.DeleteEphemeral(record.Key))
		}
	}
	if len(w.Changes) < noticesAtOnce {
		w.Add(store.DeleteEphemeral(expired.Key))
	} else { // If its server is only slow, marking the lease makes that begin anew.
		w.Add(store.PutEphemeral(store.EphemeralOf(expired.Key, lease{})))
	}
	return p.writer.Write(w)
}

// playersIn returns the ids of those in some seats, each once.
func playersIn(seats map[*Follower]match.Seats) []string {
	players := map[string]bool{}
	for _, s := range seats {
		for _, player := range []*match.Player{s.X, s.O} {
			if player != nil {
				players[player.ID] = true
			}
		}
	}
	return slices.Collect(maps.Keys(players))
}

// visits returns the visits of some players at some servers.
func (p *peers) visits(ctx context.Context, servers map[string]int, players []string) (map[visit]bool, error) {
	var names [][]byte
	for server := range servers {
		for _, player := range players {
			names = append(names, noticeKey(server, player).Name)
		}
	}
	if names == nil {
		return nil, nil
	}
	records, err := p.reader.EphemeralsAmong(ctx, noticeKind, names)
	visits := map[visit]bool{}
	for _, record := range records {
		_, player, _ := strings.Cut(string(record.Name), "/")
		var games []match.ID
		_ = json.Unmarshal([]byte(record.Value), &games) // A damaged notice lists no games.
		for _, game := range games {
			visits[visit{player, game}] = true
		}
	}
	return visits, err
}
