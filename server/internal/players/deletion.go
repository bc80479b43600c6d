package players

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// DeleteByToken deletes the owner of a token. An Eraser does the rest.
func (r *Registry) DeleteByToken(ctx context.Context, token string) error {
	return r.asOwner(ctx, token, r.delete)
}

// DeleteByID deletes a player, and reports whether they were still there.
func (r *Registry) DeleteByID(ctx context.Context, id string) (removed bool, err error) {
	err = untilSettled(func() error {
		a, err := r.read(ctx, id)
		if err != nil {
			return err
		}
		return r.delete(a)
	})
	if errors.Is(err, ErrNoSuchPlayer) {
		if deleted, readErr := r.reader.Value(ctx, referee.Bar(id)); deleted != "" || readErr != nil {
			return false, readErr
		}
	}
	return err == nil, err
}

// delete ends a player's tokens, bars them from new seats and orders their erasure,
// all in one write. The bar stays for good, and holds only the time.
func (r *Registry) delete(a account) error {
	id := a.player().ID
	err := r.update(a, store.Write{
		Releases: append(keysOf(a.record.tokens()), a.claim.Key),
		Claims: []store.Claim{
			{Key: referee.Bar(id), Value: strconv.FormatInt(time.Now().UnixMicro(), 10)},
			store.ClaimOf(store.Key{Kind: erasureKind, Name: []byte(id)}, progress{}),
		},
	})
	if err == nil {
		r.memory.end(a.record.tokens())
	}
	return err
}
