package referee

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// EraseName takes a player's name out of a log that ends at a head, or fails with
// store.ErrConflict. It works on the stored text, so the game need not be readable.
func (r *Referee) EraseName(ctx context.Context, head store.Head, player string) error {
	details, err := r.config.Reader.Details(ctx, head.Game)
	if err != nil {
		return r.WrapUnreadable(head.Game, err)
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
	return r.WrapUnreadable(head.Game, r.config.Writer.Write(store.Write{Amendments: []store.Amendment{amendment}}))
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
