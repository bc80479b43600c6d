// Package players signs players up, knows them again by their tokens, and deletes them.
package players

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// These are the errors for callers.
var (
	ErrInvalidToken = errors.New(
		`the token is missing or unknown: get one from CreatePlayer and send it as "authorization: Bearer TOKEN"`)
	// ErrOwnerDeleted is an ErrInvalidToken for the last token of a deleted player. It tells a client that
	// retries a deletion that this has happened, rather than that its token was replaced.
	ErrOwnerDeleted error = ownerDeletedError{}
	ErrNoSuchPlayer       = errors.New("no player has this id")
)

type ownerDeletedError struct{}

func (ownerDeletedError) Error() string { return "the player who had this token has been deleted" }

func (ownerDeletedError) Unwrap() error { return ErrInvalidToken }

// A Registry is the players of a store.
type Registry struct {
	db     store.DB
	bus    *cluster.Bus
	memory *memory
}

// NewRegistry returns the registry of a store.
func NewRegistry(db store.DB, bus *cluster.Bus, runner *jobs.Runner) *Registry {
	r := &Registry{db: db, bus: bus, memory: newMemory()}
	bus.OnResync(r.checkBound)
	// The promise of when a token ends must not depend on notifications, and the bus resyncs too seldom for it.
	var checked time.Time
	runner.Every(trustLife, func(ctx context.Context) {
		if now := time.Now(); !bus.IsCurrent(checked, now) && r.checkBound(ctx) == nil {
			checked = now
		}
	})
	return r
}

// update makes a write on condition that an account still has the token with which it was read.
func (r *Registry) update(a *store.Account, w store.Write) error {
	w.Require(store.PlayerNotDeleted(a.Player.ID))
	if a.Token != nil { // Only a damaged account has none.
		w.Require(store.TokenExists(a.Token))
	}
	err := r.db.Write(w)
	r.memory.forget(tokenOf(a))
	return err
}

// Create stores a new player and returns their token.
func (r *Registry) Create(name string) (p *match.Player, token string, err error) {
	if name, err = names.Parse(name); err != nil {
		return nil, "", err
	}
	p = &match.Player{ID: strings.ToLower(rand.Text()[:16]), Name: name, NameNumber: 1}
	token = newToken()
	h := hash(token)
	before := r.memory.now(h)
	err = r.db.Write(store.WriteOf(store.InsertPlayer(p, time.Now()), store.InsertToken(p.ID, h[:])))
	if err != nil {
		return nil, "", err
	}
	r.memory.remember(h, p, before)
	return p, token, nil
}

// Get returns the player with an id, unless they have been deleted.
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

// Rename changes the name of a token's owner, and returns their id and their new name.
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

// DeleteByToken deletes the owner of a token. An erasure job then ends their games.
func (r *Registry) DeleteByToken(ctx context.Context, token string) error {
	return r.asOwner(ctx, token, r.delete)
}

// DeleteByID is DeleteByToken for the operator. It reports whether the player had not been deleted before.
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
	defer r.bus.ErasingNames(&w)()
	err := r.update(a, w)
	if err == nil {
		r.memory.end(tokenOf(a))
	}
	return err
}
