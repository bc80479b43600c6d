package director

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// Erase takes a player who has been barred out of one of their tournaments, and their
// name too. It reports whether there was none left.
func (d *Director) Erase(ctx context.Context, player string) (done bool, err error) {
	claims, err := d.config.Reader.ClaimsUnder(ctx, mentionKind, player+"/", "", 1)
	if len(claims) == 0 {
		return true, err
	}
	id := match.ID(claims[0].Value)
	if err = d.eraseFormerHolders(ctx, id, player); err == nil {
		err = d.Do(ctx, id, tournament.Erase{Player: player}) // This releases the claim.
	}
	if isLost(err) && !errors.Is(err, store.ErrNewer) {
		err = d.eraseFromText(ctx, id, player, claims[0].Key)
	}
	return false, err
}

// eraseFormerHolders takes the name of a player's place out of the games that others have played in it.
func (d *Director) eraseFormerHolders(ctx context.Context, id match.ID, player string) error {
	var former []string
	var games []tournament.ListedGame
	err := d.inRoom(ctx, id, func(rm *room) error {
		former = rm.state.FormerHolders(player)
		games = rm.state.Games(tournament.GameFilter{Player: player, Limit: tournament.MaxGames})
		return nil
	})
	for _, holder := range former {
		for _, game := range games {
			if err := d.eraseName(ctx, game.ID, holder); err != nil {
				return err
			}
		}
	}
	return err
}

// eraseName takes a name out of a log, as far as that can be read.
func (d *Director) eraseName(ctx context.Context, log match.ID, player string) error {
	heads, err := d.config.Reader.Heads(ctx, []match.ID{log})
	if head, found := heads[log]; found {
		err = d.config.Referee.EraseName(ctx, head, player)
	}
	if isLost(err) {
		return nil
	}
	return err
}

// eraseFromText does what can be done for a tournament that is damaged.
func (d *Director) eraseFromText(ctx context.Context, id match.ID, player string, named store.Key) error {
	if err := d.eraseName(ctx, logOf(id), player); err != nil {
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
