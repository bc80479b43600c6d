package referee

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ErrBarred refuses a seat to a player whose Bar is claimed.
var ErrBarred = errors.New("the player has been deleted")

// Bar returns the key that keeps a player from any new seat for as long as it is
// claimed. The store checks it with each write that would store their name, so that
// no server can bring back a name that is being erased.
func Bar(player string) store.Key { return store.Key{Kind: "barred", Name: []byte(player)} }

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

// EraseName takes a player's name out of a log that ends at a head, or fails with
// store.ErrConflict. It works on the stored text, so the game need not be readable.
func (r *Referee) EraseName(ctx context.Context, head store.Head, player string) error {
	details, err := r.config.Reader.Details(ctx, head.Game)
	if err != nil {
		return r.ReportDamage(head.Game, err)
	}
	amendment := store.Amendment{Head: head, Tag: rand.Int32()}
	for _, d := range details {
		if text := withoutName(d.Text, player); text != d.Text {
			amendment.Details = append(amendment.Details, store.Detail{Version: d.Version, Text: text})
		}
	}
	if amendment.Details == nil {
		return nil
	}
	rm := r.cache.enter(head.Game)
	defer r.cache.leave(rm)
	if err := rm.lock(ctx); err != nil {
		return err
	}
	defer rm.unlock()
	rm.markStale() // From now on a reader waits for the lock, and then reads the store.
	return r.ReportDamage(head.Game, r.config.Writer.Write(store.Write{Amendments: []store.Amendment{amendment}}))
}

// withoutName returns a detail in which a player has no name. It keeps the fields
// that this release does not know.
func withoutName(detail, player string) string {
	if !strings.Contains(detail, player) {
		return detail
	}
	var tree any
	decoder := json.NewDecoder(strings.NewReader(detail))
	decoder.UseNumber()
	if decoder.Decode(&tree) != nil {
		return "damaged" // The name cannot be told from the rest.
	}
	if !clearName(tree, player) {
		return detail
	}
	text, _ := json.Marshal(tree) // It has just been JSON.
	return string(text)
}

// clearName reports whether it has found the player with a name.
func clearName(tree any, player string) (found bool) {
	object, _ := tree.(map[string]any)
	if object["id"] == player && object["name"] != "" {
		object["name"] = ""
		found = true
	}
	for _, child := range object {
		if clearName(child, player) {
			found = true
		}
	}
	return found
}
