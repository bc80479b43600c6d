package referee

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ErrBarred refuses a seat to a player whose Bar is claimed.
var ErrBarred = errors.New("the player has been deleted")

// Bar returns the key that keeps a player from any new seat for as long as it is
// claimed. The store checks it with each write that would store their name, so that
// no server can bring back a name that is being erased.
func Bar(player string) store.Key { return store.Key{Kind: "deleted player", Name: []byte(player)} }

// seatedIn returns the people whom a listing seats.
func seatedIn(l *store.Listing) (players []string) {
	if l != nil && l.X != "" {
		players = append(players, l.X)
	}
	if l != nil && l.O != "" {
		players = append(players, l.O)
	}
	return players
}

// Write commits a write that holds the names of some players, unless one of them is barred.
func (r *Referee) Write(ctx context.Context, w store.Write, players ...string) error {
	for _, player := range players {
		w.Unclaimed = append(w.Unclaimed, Bar(player))
	}
	err := r.config.Writer.Write(w)
	if err == nil {
		store.Charge(ctx, w)
	}
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	for _, player := range players {
		if claimed, err := r.config.Reader.Value(ctx, Bar(player)); err != nil {
			return err
		} else if claimed != "" {
			return ErrBarred
		}
	}
	return err
}
