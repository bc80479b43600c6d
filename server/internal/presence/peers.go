package presence

import (
	"context"
	"maps"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// gamesOf returns, for each wanted player, the state of their visits on this server.
func (t *Tracker) gamesOf(wanted func(player string) bool) map[string]map[match.ID]state {
	t.mu.Lock()
	defer t.mu.Unlock()
	games := map[string]map[match.ID]state{}
	add := func(v visit) {
		if !wanted(v.player) {
			return
		} else if games[v.player] == nil {
			games[v.player] = map[match.ID]state{}
		}
		games[v.player][v.game] = t.stateOf(v)
	}
	for v := range t.streams {
		add(v)
	}
	for v := range t.lingering {
		add(v)
	}
	return games
}

// remoteVisits returns the visits of the given players on other servers.
func (t *Tracker) remoteVisits(ctx context.Context, players []string) (map[visit]state, error) {
	found, err := t.directory.Lookup(ctx, players)
	visits := map[visit]state{}
	for player, servers := range found {
		for _, games := range servers {
			for game, state := range games {
				v := visit{player, game}
				visits[v] = max(visits[v], state)
			}
		}
	}
	return visits, err
}

// followPeers updates all followers if the presence on another server has changed. While the store is unavailable,
// followers keep their last known state.
func (t *Tracker) followPeers(ctx context.Context) {
	t.mu.Lock()
	unobserved := len(t.followers) == 0 && !t.changed.HasWaiters()
	t.mu.Unlock()
	if unobserved {
		return
	}
	if changed, err := t.directory.PeersChanged(ctx); err != nil || !changed && !t.readFailed {
		return
	}
	var all []*Follower
	t.mu.Lock()
	t.changed.Wake()
	for _, followers := range t.followers {
		all = slices.AppendSeq(all, maps.Keys(followers))
	}
	t.mu.Unlock()
	t.readFailed = t.update(ctx, all) != nil
}

// answerLookUps updates the followers whose players have changed, with a single read for all of them.
func (t *Tracker) answerLookUps(ctx context.Context) {
	t.mu.Lock()
	waiting := maps.Clone(t.lookUps)
	clear(t.lookUps)
	t.mu.Unlock()
	if t.update(ctx, slices.Collect(maps.Keys(waiting))) != nil {
		t.readFailed = true
	}
	for _, done := range waiting {
		close(done)
	}
}

// update looks up which of the followers' players are present on other servers, and signals any change.
func (t *Tracker) update(ctx context.Context, followers []*Follower) error {
	players := map[string]bool{}
	t.mu.Lock()
	for _, f := range followers {
		for _, p := range []*match.Player{f.seats.X, f.seats.O} {
			if p != nil {
				players[p.ID] = true
			}
		}
	}
	t.mu.Unlock()
	visits, err := t.remoteVisits(ctx, slices.Collect(maps.Keys(players)))
	if err != nil {
		return err
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range followers {
		present := func(p *match.Player) bool {
			return p != nil && slices.ContainsFunc(visitsAt(p.ID, f.game), func(v visit) bool {
				return visits[v] != absent
			})
		}
		f.remote = Presence{X: present(f.seats.X), O: present(f.seats.O)}
		f.signalChange()
	}
	return nil
}
