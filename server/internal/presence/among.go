package presence

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Among returns the subset of players who are present at a tournament or Everywhere, on any server.
func (t *Tracker) Among(ctx context.Context, players []string, tournament match.ID) (map[string]bool, error) {
	return t.atLeast(ctx, lingering, players, tournament)
}

// Connected is like Among, but a player must have a stream open. A player who disconnects from another server can still
// be included until that server has shared the change.
func (t *Tracker) Connected(ctx context.Context, players []string, tournament match.ID) (map[string]bool, error) {
	return t.atLeast(ctx, streaming, players, tournament)
}

// IsConnectedHere is like Connected for one player, but considers only this server.
func (t *Tracker) IsConnectedHere(player string, tournament match.ID) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.streams[visit{player, tournament}] > 0 || t.streams[visit{player, Everywhere}] > 0
}

func (t *Tracker) atLeast(
	ctx context.Context, least state, players []string, tournament match.ID,
) (map[string]bool, error) {
	remote, err := t.remoteVisits(ctx, players)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	found := map[string]bool{}
	for _, player := range players {
		for _, v := range visitsAt(player, tournament) {
			current := max(t.stateOf(v), remote[v])
			if v.game == ExceptLadders {
				current = min(current, lingering)
			}
			if current >= least {
				found[player] = true
			}
		}
	}
	return found, nil
}

// Changed returns a channel that is closed when the result of Among might have changed. Call it before Among.
func (t *Tracker) Changed() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.changed.Next()
}
