// Package players signs players up, knows them again by their tokens, and deletes them.
package players

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// These are the errors for callers.
var (
	ErrInvalidToken = errors.New(
		`the token is missing or unknown: send one from CreatePlayer as "authorization: Bearer TOKEN"`)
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
	reader *store.Reader
	writer *store.Batcher
	// shared says that the store may change without this server.
	shared bool
	// unsure says that a write has failed, which may have ended tokens all the same.
	unsure atomic.Bool
	memory *memory
}

// New returns the registry of a store.
func New(reader *store.Reader, writer *store.Batcher, shared bool) *Registry {
	return &Registry{reader: reader, writer: writer, shared: shared, memory: newMemory()}
}

// update makes a write on condition that an account still has the token with which it was read.
func (r *Registry) update(a *store.Account, w store.Write) error {
	w.Require(store.PlayerNotDeleted(a.Player.ID))
	if a.Token != nil { // Only a damaged account has none.
		w.Require(store.TokenExists(a.Token))
	}
	err := r.writer.Write(w)
	r.memory.forget(tokenOf(a))
	if err != nil {
		r.unsure.Store(true)
	}
	return err
}

// untilSettled makes an attempt again for as long as it loses a race.
func untilSettled(attempt func() error) error {
	for {
		if err := attempt(); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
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
	err = r.writer.Write(store.WriteOf(store.InsertPlayer(p, time.Now()), store.InsertToken(p.ID, h[:])))
	if err != nil {
		return nil, "", err
	}
	r.memory.remember(h, p, before)
	return p, token, nil
}

// Get returns the player with an id, unless they have been deleted.
func (r *Registry) Get(ctx context.Context, id string) (*match.Player, error) {
	a, err := r.reader.AccountByID(ctx, id)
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

// DeleteByToken deletes the owner of a token. An Eraser then ends their games.
func (r *Registry) DeleteByToken(ctx context.Context, token string) error {
	return r.asOwner(ctx, token, r.delete)
}

// DeleteByID is DeleteByToken for the operator. It reports whether the player had not been deleted before.
func (r *Registry) DeleteByID(ctx context.Context, id string) (removed bool, err error) {
	err = untilSettled(func() error {
		a, err := r.reader.AccountByID(ctx, id)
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
	err := r.update(a, store.WriteOf(store.DeletePlayer(a.Player.ID, time.Now())...))
	r.reader.InvalidateNames()
	if err == nil {
		r.memory.end(tokenOf(a))
	}
	return err
}
