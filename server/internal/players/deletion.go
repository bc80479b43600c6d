package players

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// deletedTokenKind is the kind of the claims that remember the last token of each deleted player.
const deletedTokenKind = "deleted token"

// ErrOwnerDeleted is an ErrInvalidToken for a token whose owner is known to have been deleted.
var ErrOwnerDeleted = fmt.Errorf("%w: its player has been deleted", ErrInvalidToken)

// WhyInvalid returns ErrOwnerDeleted or ErrInvalidToken for a token that has been rejected. It tells a
// client that retries a deletion whether that has happened, or whether its token was only replaced.
func (r *Registry) WhyInvalid(ctx context.Context, token string) error {
	h := hash(token)
	owner, err := r.reader.Value(ctx, store.Key{Kind: deletedTokenKind, Name: h[:]})
	switch {
	case err != nil:
		return err
	case owner != "":
		return ErrOwnerDeleted
	default:
		return ErrInvalidToken
	}
}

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
			{Key: store.Key{Kind: deletedTokenKind, Name: a.record.Token[:]}, Value: id},
			store.ClaimOf(store.Key{Kind: erasureKind, Name: []byte(id)}, progress{}),
		},
	})
	if err == nil {
		r.memory.end(a.record.tokens())
	}
	return err
}
