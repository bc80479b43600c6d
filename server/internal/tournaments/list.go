package tournaments

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// CheckExists returns ErrNotFound if there is no tournament with the given id. It does not read the log.
func (d *Director) CheckExists(ctx context.Context, id match.ID) error {
	if found, err := d.config.DB.HasTournament(ctx, id); found || err != nil {
		return err
	}
	return ErrNotFound
}

// Games returns the games of a tournament that match a filter.
func (d *Director) Games(
	ctx context.Context, id match.ID, filter tournament.GameFilter,
) (games []tournament.ListedGame, err error) {
	var stored *store.LadderGameFilter
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		if t.Setup.Settings.IsLadder() && !filter.Unfinished {
			stored = ladderGameFilter(t.Tournament, filter)
		} else {
			games = t.Games(filter)
		}
		return nil
	})
	if stored != nil {
		return d.config.DB.LadderGames(ctx, *stored)
	}
	return games, err
}

// ladderGameFilter looks up the players in a filter. It returns nil if one of them is not an entrant.
func ladderGameFilter(t *tournament.Tournament, filter tournament.GameFilter) *store.LadderGameFilter {
	indexes := []int{store.AnyEntrant, store.AnyEntrant}
	for i, player := range []string{filter.Player, filter.Opponent} {
		if player == "" {
			continue
		}
		latest, err := t.RatingOf(player)
		if err != nil {
			return nil
		}
		indexes[i] = latest.Entrant
	}
	return &store.LadderGameFilter{Ladder: t.ID, GameFilter: filter, PlayerIndex: indexes[0], OpponentIndex: indexes[1]}
}

// Pairings returns the pairings of a tournament that match a filter.
func (d *Director) Pairings(
	ctx context.Context, id match.ID, filter tournament.PairingFilter,
) (pairings []tournament.ListedPairing, err error) {
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		if t.Setup.Settings.IsLadder() {
			return tournament.ErrNoPairingList
		}
		pairings = t.Pairings(filter)
		return nil
	})
	return pairings, err
}
