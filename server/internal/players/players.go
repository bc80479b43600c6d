// Package players creates players, authenticates them by their tokens, and deletes them.
package players

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Errors that are returned to callers.
var (
	ErrInvalidToken = errors.New(
		`the token is missing or unknown: get one from CreatePlayer and send it as "authorization: Bearer TOKEN"`)
	// ErrOwnerDeleted wraps ErrInvalidToken, and is returned for the last token of a deleted player. It lets a client
	// that retries a deletion distinguish a successful deletion from a replaced token.
	ErrOwnerDeleted error = ownerDeletedError{}
	ErrNoSuchPlayer       = errors.New("no player has this id")
)

type ownerDeletedError struct{}

func (ownerDeletedError) Error() string { return "the player who had this token has been deleted" }

func (ownerDeletedError) Unwrap() error { return ErrInvalidToken }

// A Registry manages the players in a store.
type Registry struct {
	db    store.DB
	bus   *cluster.Bus
	cache *tokenCache
}

// NewRegistry returns a new Registry and registers its background checks of tokens.
func NewRegistry(db store.DB, bus *cluster.Bus, runner *jobs.Runner) *Registry {
	r := &Registry{db: db, bus: bus, cache: newTokenCache()}
	bus.OnResync(r.checkBound)
	// A revoked token's long-running calls must end within a fixed time, even if a notification is lost. The bus does
	// not resync often enough to guarantee that, so also poll.
	var checked time.Time
	runner.Every(tokenCacheTTL, func(ctx context.Context) {
		if now := time.Now(); !bus.IsCurrent(checked, now) && r.checkBound(ctx) == nil {
			checked = now
		}
	})
	return r
}

// update commits w on condition that the account is not deleted and still has the token that it had when it was read.
func (r *Registry) update(a *store.Account, w store.Write) error {
	w.Require(store.PlayerNotDeleted(a.Player.ID))
	if a.TokenHash != nil { // Only a damaged account has no token.
		w.Require(store.TokenExists(a.TokenHash))
	}
	err := r.db.Write(w)
	r.cache.invalidate(tokenOf(a))
	return err
}

// Get returns the player with the given id, or ErrNoSuchPlayer if the player is unknown or deleted.
func (r *Registry) Get(ctx context.Context, id string) (*match.Player, error) {
	a, err := r.db.AccountByID(ctx, id)
	if err != nil {
		return nil, err
	}
	if a == nil || a.Player.Deleted {
		return nil, ErrNoSuchPlayer
	}
	return &a.Player, nil
}

// Rename changes the name of a token's owner. The returned player has only its id and the new name set.
func (r *Registry) Rename(ctx context.Context, token, name string) (p *match.Player, err error) {
	if name, err = names.Parse(name); err != nil {
		return nil, err
	}
	err = r.asOwner(ctx, token, func(a *store.Account) error {
		p = &match.Player{ID: a.Player.ID, Name: name}
		return r.update(a, store.WriteOf(store.RenamePlayer(p.ID, name)))
	})
	return p, err
}

// DeleteByToken deletes the owner of a token. The Eraser then ends the player's games in the background.
func (r *Registry) DeleteByToken(ctx context.Context, token string) error {
	return r.asOwner(ctx, token, r.delete)
}

// DeleteByID is like DeleteByToken, but is for the operator. removed is false if the player was already deleted.
func (r *Registry) DeleteByID(ctx context.Context, id string) (removed bool, err error) {
	err = store.RetryConflicts(func() error {
		a, err := r.db.AccountByID(ctx, id)
		switch {
		case err != nil:
			return err
		case a == nil:
			return ErrNoSuchPlayer
		case a.Player.Deleted:
			return nil
		}
		err = r.delete(a)
		removed = err == nil
		return err
	})
	return removed, err
}

func (r *Registry) delete(a *store.Account) error {
	w := store.WriteOf(store.DeletePlayer(a.Player.ID, time.Now())...)
	defer r.bus.AnnounceNameErasure(&w)()
	err := r.update(a, w)
	if err == nil {
		r.cache.cancelCalls(tokenOf(a))
	}
	return err
}
