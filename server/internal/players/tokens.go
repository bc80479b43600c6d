package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	tokenKind = "token"
	// trustLife is how long a token is trusted where others write to the store. A call
	// that began on such trust is checked within as long again.
	trustLife = 2 * time.Second
	// maxSuccessors is how many unused tokens a player may have. A further one ends the oldest.
	maxSuccessors = 16
)

func newToken() string { return "ttt_" + rand.Text() }

// A tokenHash is all that is kept of a player's secret. A token is 128 random
// bits or more, so a fast hash will do.
type tokenHash [sha256.Size]byte

func hash(token string) tokenHash { return sha256.Sum256([]byte(token)) }

func (h tokenHash) key() store.Key { return store.Key{Kind: tokenKind, Name: h[:]} }

func (h tokenHash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

func (h *tokenHash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return fmt.Errorf("a token's hash of %d digits", len(text))
	}
	_, err := hex.Decode(h[:], text)
	return err
}

func keysOf(tokens []tokenHash) (keys []store.Key) {
	for _, h := range tokens {
		keys = append(keys, h.key())
	}
	return keys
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
	if known, ok := r.memory.owners.Get(h); ok && (!r.shared || mayLag && time.Since(known.checked) < trustLife) {
		return known.player, nil
	}
	var p *match.Player
	before := r.memory.now(h)
	err := r.asOwner(ctx, token, func(a account) error {
		p = a.player()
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
func (r *Registry) asOwner(ctx context.Context, token string, f func(account) error) error {
	h := hash(token)
	return untilSettled(func() error {
		a, err := r.accountOf(ctx, h)
		if err == nil && a.record.Token != h {
			a, err = r.succeed(a, h)
		}
		if err != nil {
			return err
		}
		return f(a)
	})
}

func (r *Registry) accountOf(ctx context.Context, h tokenHash) (account, error) {
	id, err := r.reader.Value(ctx, h.key())
	if err != nil {
		return account{}, err
	} else if id == "" {
		return account{}, ErrInvalidToken
	}
	a, err := r.read(ctx, id)
	if errors.Is(err, ErrNoSuchPlayer) || err == nil && !slices.Contains(a.record.tokens(), h) {
		return a, ErrInvalidToken // It has ended between the two reads.
	}
	return a, err
}

// succeed makes a successor the only token of an account, and returns the account then.
func (r *Registry) succeed(a account, successor tokenHash) (account, error) {
	others := slices.DeleteFunc(a.record.tokens(), func(h tokenHash) bool { return h == successor })
	next := account{record: record{Name: a.record.Name, Created: a.record.Created, Token: successor}}
	next.claim = store.ClaimOf(a.claim.Key, next.record)
	err := r.update(a, store.Write{Claims: []store.Claim{next.claim}, Releases: keysOf(others)})
	if err == nil {
		r.memory.end(others)
	}
	return next, err
}

// ReplaceToken returns a token whose first use will end all the others of a token's owner.
func (r *Registry) ReplaceToken(ctx context.Context, token string) (successor string, err error) {
	successor = newToken()
	err = r.asOwner(ctx, token, func(a account) error {
		successors := append(slices.Clone(a.record.Successors), hash(successor))
		surplus := max(0, len(successors)-maxSuccessors)
		a.record.Successors = successors[surplus:]
		return r.update(a, store.Write{
			Claims:   []store.Claim{store.ClaimOf(a.claim.Key, a.record), {Key: hash(successor).key(), Value: a.player().ID}},
			Releases: keysOf(successors[:surplus]),
		})
	})
	return successor, err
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

// Run ends the long calls whose tokens have ended without this server's knowing,
// until ctx ends.
func (r *Registry) Run(ctx context.Context) {
	schedule.Every(ctx, trustLife, func() {
		if r.shared || r.unsure.Swap(false) {
			if r.checkBound(ctx) != nil {
				r.unsure.Store(true)
			}
		}
	})
}

func (r *Registry) checkBound(ctx context.Context) error {
	bound := r.memory.bound()
	if len(bound) == 0 {
		return nil
	}
	names := make([][]byte, len(bound))
	for i, h := range bound {
		names[i] = h[:]
	}
	claims, err := r.reader.ClaimsAmong(ctx, tokenKind, names)
	if err != nil {
		return err
	}
	stored := map[tokenHash]bool{}
	for _, c := range claims {
		stored[tokenHash(c.Name)] = true
	}
	r.memory.end(slices.DeleteFunc(bound, func(h tokenHash) bool { return stored[h] }))
	return nil
}
