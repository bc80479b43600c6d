package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// tokenCacheTTL is how long a cached token can be trusted when other servers write to the store. A long-running
	// call that was admitted from the cache is checked again within another tokenCacheTTL.
	tokenCacheTTL = 2 * time.Second
	// maxReplacements is the maximum number of unused replacement tokens for a player. Creating another one revokes the
	// oldest.
	maxReplacements = 16
)

const tokenPrefix = "ttt_"

func newToken() string { return tokenPrefix + rand.Text() }

// A tokenHash is the only form in which a token is stored. A token has at least 128 random bits, so a fast hash is
// secure enough.
type tokenHash [sha256.Size]byte

func hash(token string) tokenHash { return sha256.Sum256([]byte(token)) }

// tokenOf returns the hash of an account's current token.
func tokenOf(a *store.Account) (h tokenHash) {
	copy(h[:], a.TokenHash)
	return h
}

// LastOwner returns the cached owner of a token, or nil. It does not check that the token is still valid.
func (r *Registry) LastOwner(token string) *match.Player {
	known, _ := r.cache.owners.Peek(hash(token))
	return known.player
}

// Authenticate returns the owner of a token. If allowStale is true, it can skip reading the store, and so might miss a
// change that another server made in the last two seconds.
func (r *Registry) Authenticate(ctx context.Context, token string, allowStale bool) (*match.Player, error) {
	h := hash(token)
	asOf := time.Now()
	if allowStale {
		asOf = asOf.Add(-tokenCacheTTL)
	}
	if known, ok := r.cache.owners.Get(h); ok && r.bus.IsCurrent(known.checked, asOf) {
		return known.player, nil
	}
	var p *match.Player
	before := r.cache.startRead(h)
	err := r.asOwner(ctx, token, func(a *store.Account) error {
		p = &a.Player
		return nil
	})
	if err == nil {
		r.cache.add(h, p, before)
	} else if errors.Is(err, ErrInvalidToken) {
		r.cache.owners.Remove(h)
	}
	return p, err
}

// asOwner calls f with the account of a token, and retries whenever f returns a conflict. Each attempt checks the token
// again, so a token that has been revoked in the meantime cannot change anything.
func (r *Registry) asOwner(ctx context.Context, token string, f func(*store.Account) error) error {
	h := hash(token)
	return store.RetryConflicts(func() error {
		a, err := r.db.AccountByToken(ctx, h[:])
		switch {
		case err != nil:
			return err
		case a == nil:
			return ErrInvalidToken
		case a.Player.Deleted:
			return ErrOwnerDeleted
		case tokenOf(a) != h:
			if err := r.makeCurrent(a, h); err != nil {
				return err
			}
		}
		return f(a)
	})
}

// makeCurrent makes a replacement token the only token of an account.
func (r *Registry) makeCurrent(a *store.Account, replacement tokenHash) error {
	w := store.WriteOf(store.MakeTokenCurrent(a.Player.ID, replacement[:])...)
	w.Require(store.TokenExists(replacement[:]))
	if err := r.update(a, w); err != nil {
		return err
	}
	r.cache.cancelCalls(tokenOf(a))
	a.TokenHash = replacement[:]
	return nil
}

// ReplaceToken returns a new token for the owner of token. The first use of the new token revokes all of the player's
// other tokens.
func (r *Registry) ReplaceToken(ctx context.Context, token string) (replacement string, err error) {
	replacement = newToken()
	h := hash(replacement)
	err = r.asOwner(ctx, token, func(a *store.Account) error {
		return r.update(a, store.WriteOf(store.AddReplacementToken(a.Player.ID, h[:], maxReplacements)...))
	})
	return replacement, err
}

// Bind ties a long-running call to its token. If the token is revoked before release is called, cancel is called.
func (r *Registry) Bind(ctx context.Context, token string, cancel context.CancelCauseFunc) (release func(), err error) {
	release = r.cache.bind(hash(token), cancel)
	if _, err := r.Authenticate(ctx, token, true); err != nil {
		// The token might have been revoked just before it was bound.
		release()
		return nil, err
	}
	return release, nil
}

// checkBound cancels the long-running calls whose tokens were revoked without this server being notified.
func (r *Registry) checkBound(ctx context.Context) error {
	bound := r.cache.bound()
	if len(bound) == 0 {
		return nil
	}
	hashes := make([][]byte, len(bound))
	for i, h := range bound {
		hashes[i] = h[:]
	}
	stored, err := r.db.ValidTokens(ctx, hashes)
	if err != nil {
		return err
	}
	valid := map[tokenHash]bool{}
	for _, h := range stored {
		valid[tokenHash(h)] = true
	}
	r.cache.cancelCalls(slices.DeleteFunc(bound, func(h tokenHash) bool { return valid[h] })...)
	return nil
}
