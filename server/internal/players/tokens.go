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
	// trustLife is how long a token is trusted where others write to the store. A call
	// that began on such trust is checked within as long again.
	trustLife = 2 * time.Second
	// maxReplacements is how many unused tokens a player may have. A further one ends the oldest.
	maxReplacements = 16
)

func newToken() string { return "ttt_" + rand.Text() }

// A tokenHash is all that is kept of a player's secret. A token is 128 random
// bits or more, so a fast hash will do.
type tokenHash [sha256.Size]byte

func hash(token string) tokenHash { return sha256.Sum256([]byte(token)) }

// tokenOf returns the hash of an account's current token.
func tokenOf(a *store.Account) (h tokenHash) {
	copy(h[:], a.Token)
	return h
}

// LastOwner returns whose a token was when it was last used, or nil.
func (r *Registry) LastOwner(token string) *match.Player {
	known, _ := r.memory.owners.Peek(hash(token))
	return known.player
}

// Authenticate returns the owner of a token. If mayLag is set, it may miss what
// another server has changed in the last two seconds, which spares it a read.
func (r *Registry) Authenticate(ctx context.Context, token string, mayLag bool) (*match.Player, error) {
	h := hash(token)
	asOf := time.Now()
	if mayLag {
		asOf = asOf.Add(-trustLife)
	}
	if known, ok := r.memory.owners.Get(h); ok && r.bus.IsCurrent(known.checked, asOf) {
		return known.player, nil
	}
	var p *match.Player
	before := r.memory.now(h)
	err := r.asOwner(ctx, token, func(a *store.Account) error {
		p = &a.Player
		return nil
	})
	if err == nil {
		r.memory.remember(h, p, before)
	} else if errors.Is(err, ErrInvalidToken) {
		r.memory.owners.Remove(h)
	}
	return p, err
}

// asOwner calls f with the account of a token, and again whenever f loses a race.
// So a token that has ended meanwhile changes nothing.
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

// makeCurrent makes a replacement the only token of an account.
func (r *Registry) makeCurrent(a *store.Account, replacement tokenHash) error {
	w := store.WriteOf(store.MakeTokenCurrent(a.Player.ID, replacement[:])...)
	w.Require(store.TokenExists(replacement[:]))
	if err := r.update(a, w); err != nil {
		return err
	}
	r.memory.end(tokenOf(a))
	a.Token = replacement[:]
	return nil
}

// ReplaceToken returns a token whose first use will end all the others of a token's owner.
func (r *Registry) ReplaceToken(ctx context.Context, token string) (replacement string, err error) {
	replacement = newToken()
	h := hash(replacement)
	err = r.asOwner(ctx, token, func(a *store.Account) error {
		return r.update(a, store.WriteOf(store.AddReplacementToken(a.Player.ID, h[:], maxReplacements)...))
	})
	return replacement, err
}

// Bind ties a long call to the token that it was made with: end is called if the
// token ends before release is.
func (r *Registry) Bind(ctx context.Context, token string, end context.CancelCauseFunc) (release func(), err error) {
	release = r.memory.bind(hash(token), end)
	if _, err := r.Authenticate(ctx, token, true); err != nil { // It may have ended just now.
		release()
		return nil, err
	}
	return release, nil
}

// checkBound ends the long calls whose tokens have ended without this server's knowing.
func (r *Registry) checkBound(ctx context.Context) error {
	bound := r.memory.bound()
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
	r.memory.end(slices.DeleteFunc(bound, func(h tokenHash) bool { return valid[h] })...)
	return nil
}
