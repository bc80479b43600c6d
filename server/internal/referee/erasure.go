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

// barsOn returns the bars that would keep the people in a listing from their seats.
func barsOn(l *store.Listing) (bars []store.Key) {
	if l != nil && l.X != "" {
		bars = append(bars, Bar(l.X))
	}
	if l != nil && l.O != "" {
		bars = append(bars, Bar(l.O))
	}
	return bars
}

// write commits a write, unless one of some bars is claimed.
func (r *Referee) write(ctx context.Context, w store.Write, bars []store.Key) error {
	w.Unclaimed = append(w.Unclaimed, bars...)
	err := r.config.Writer.Write(w)
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	for _, bar := range bars {
		if claimed, err := r.config.Reader.Value(ctx, bar); err != nil {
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
		return r.reportDamage(head.Game, err)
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
	return r.reportDamage(head.Game, r.config.Writer.Write(store.Write{Amendments: []store.Amendment{amendment}}))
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
