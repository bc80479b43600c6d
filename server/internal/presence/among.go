package presence

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Among returns which of some players are at a tournament, or Everywhere, on any server.
func (t *Tracker) Among(ctx context.Context, players []string, place match.ID) (map[string]bool, error) {
	var elsewhere map[visit]bool
	if t.peers != nil {
		servers, err := t.peers.live(ctx, "")
		if err == nil {
			elsewhere, err = t.peers.visits(ctx, servers, players)
		}
		if err != nil {
			return nil, err
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	there := map[string]bool{}
	for _, player := range players {
		for _, v := range []visit{{player, place}, {player, Everywhere}} {
			if t.here(v) || elsewhere[v] {
				there[player] = true
			}
		}
	}
	return there, nil
}
