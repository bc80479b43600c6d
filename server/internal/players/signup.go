package players

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// The lengths of a player's id, and of a token without its prefix, in Base32 characters.
const (
	idLength    = 16
	tokenLength = 26
)

// ErrSecretUsed is returned for a retry of a signup whose token has since been revoked.
var ErrSecretUsed = errors.New(
	"retry_secret belongs to a player who has been deleted or whose token has been replaced; use a new value")

// Credentials are the id and the first token of a player.
type Credentials struct{ ID, Token string }

// RandomCredentials returns the credentials for a signup that cannot be retried.
func RandomCredentials() Credentials {
	return Credentials{ID: strings.ToLower(rand.Text()[:idLength]), Token: newToken()}
}

// DeriveCredentials returns the credentials for a signup with a retry secret. They depend only on the arguments, so any
// server can recognize a retry, and the secret is never stored.
//
// The id is derived too, because a player's row outlives their first token. Otherwise a late retry would make a revoked
// token valid again, for a different player.
func DeriveCredentials(secret, installation string) Credentials {
	derive := func(purpose string, length int) string {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write([]byte("tictactoe " + purpose + " " + installation))
		return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:length]
	}
	return Credentials{
		ID:    strings.ToLower(derive("player id", idLength)),
		Token: tokenPrefix + derive("token", tokenLength),
	}
}

// Create stores a new player. If the credentials have already been used, it acts like Created, and isNew is false.
func (r *Registry) Create(ctx context.Context, name string, c Credentials) (p *match.Player, isNew bool, err error) {
	if name, err = names.Parse(name); err != nil {
		return nil, false, err
	}
	p = &match.Player{ID: c.ID, Name: name, NameNumber: 1}
	h := hash(c.Token)
	before := r.cache.startRead(h)
	w := store.WriteOf(store.InsertPlayer(p, time.Now()), store.InsertToken(p.ID, h[:]))
	w.Require(store.PlayerIsNew(p.ID))
	err = r.db.Write(w)
	if errors.Is(err, store.ErrConflict) {
		p, err = r.Created(ctx, c)
		return p, false, err
	} else if err != nil {
		return nil, false, err
	}
	r.cache.add(h, p, before)
	return p, true, nil
}

// Created returns the player who was created with the given credentials. It returns ErrNoSuchPlayer if there is none,
// and ErrSecretUsed if the token is no longer valid.
func (r *Registry) Created(ctx context.Context, c Credentials) (*match.Player, error) {
	a, err := r.db.AccountByID(ctx, c.ID)
	switch {
	case err != nil:
		return nil, err
	case a == nil:
		return nil, ErrNoSuchPlayer
	case a.Player.Deleted || tokenOf(a) != hash(c.Token):
		return nil, ErrSecretUsed
	default:
		return &a.Player, nil
	}
}
