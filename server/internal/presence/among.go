package presence

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Among returns the subset of players who are present at a tournament or Everywhere, on any server.
func (t *Tracker) Among(ctx context.Context, players []string, tournament match.ID) (map[string]bool, error) {
	remote, err := t.remoteVisits(ctx, players)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	present := map[string]bool{}
	for _, player := range players {
		for _, v := range []visit{{player, tournament}, {player, Everywhere}} {
			if t.isActive(v) || remote[v] {
				present[player] = true
			}
		}
	}
	return present, nil
}

// Changed returns a channel that is closed when the result of Among might have changed. Call it before Among.
func (t *Tracker) Changed() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.changed.Next()
}
