package director

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// Erase takes a player who has been barred out of every tournament, and their name too.
func (d *Director) Erase(ctx context.Context, player string) error {
	for {
		claims, err := d.config.Reader.ClaimsUnder(ctx, namedKind, player+"/", "", 1)
		if len(claims) == 0 {
			return err
		}
		id := match.ID(claims[0].Value)
		err = d.Do(ctx, id, tournament.Erase{Player: player}) // This releases the claim.
		if isLost(err) && !errors.Is(err, store.ErrNewer) {
			err = d.eraseFromText(ctx, id, player, claims[0].Key)
		}
		if err != nil {
			return err
		}
	}
}

// eraseFromText does what can be done for a tournament that is damaged.
func (d *Director) eraseFromText(ctx context.Context, id match.ID, player string, named store.Key) error {
	heads, err := d.config.Reader.Heads(ctx, []match.ID{logOf(id)})
	if head, found := heads[logOf(id)]; found {
		err = d.config.Referee.EraseName(ctx, head, player)
	}
	if err != nil && !isLost(err) {
		return err
	}
	return d.config.Referee.Write(ctx, store.Write{Releases: []store.Key{named}})
}

// corrections returns the earlier events that an erasure rewrites.
func corrections(t *tournament.Tournament, e tournament.Event) (details []store.Detail) {
	if e.Erased != "" {
		for version, corrected := range t.Corrections(e.Erased) {
			details = append(details, store.Detail{Version: version, Text: encode(corrected)})
		}
	}
	return details
}
