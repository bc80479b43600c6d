// Package players signs players up, knows them again by their tokens, and erases them.
package players

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// These are the refusals.
var (
	ErrInvalidToken = errors.New("the token is missing or unknown: send one from CreatePlayer as \"authorization: Bearer TOKEN\"")
	ErrNoSuchPlayer = errors.New("no player has this id")
)

// A Registry is the players of a store. A player's id claims their record, and the
// hash of each of their tokens claims their id.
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

// A record is what is stored of a player.
type record struct {
	Name    string    `json:"name"`
	Created int64     `json:"created_us"`
	Token   tokenHash `json:"token"`
	// Successors have been given out to replace Token. The first to be used does.
	Successors []tokenHash `json:"successors,omitempty"`
}

func (r record) tokens() []tokenHash { return append([]tokenHash{r.Token}, r.Successors...) }

// An account is a record, and the claim that it was read from.
type account struct {
	record record
	claim  store.Claim
}

func (a account) player() *match.Player {
	return &match.Player{ID: string(a.claim.Name), Name: a.record.Name}
}

const playerKind = "player"

func playerKey(id string) store.Key { return store.Key{Kind: playerKind, Name: []byte(id)} }

func decode(claim store.Claim) (account, error) {
	a := account{claim: claim}
	if err := json.Unmarshal([]byte(claim.Value), &a.record); err != nil {
		return a, fmt.Errorf("player %s: %w: %w", claim.Name, store.ErrDamaged, err)
	}
	return a, nil
}

func (r *Registry) read(ctx context.Context, id string) (account, error) {
	value, err := r.reader.Value(ctx, playerKey(id))
	if err != nil {
		return account{}, err
	} else if value == "" {
		return account{}, ErrNoSuchPlayer
	}
	return decode(store.Claim{Key: playerKey(id), Value: value})
}

// update makes a write on condition that an account is as it was read.
func (r *Registry) update(a account, w store.Write) error {
	w.Unchanged = []store.Claim{a.claim}
	err := r.writer.Write(w)
	r.memory.forget(a.record.Token)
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
	p = &match.Player{ID: strings.ToLower(rand.Text()[:16]), Name: name}
	token = newToken()
	created := record{Name: name, Created: time.Now().UnixMicro(), Token: hash(token)}
	before := r.memory.now(created.Token)
	err = r.writer.Write(store.Write{
		Unclaimed: []store.Key{playerKey(p.ID)},
		Claims:    []store.Claim{store.ClaimOf(playerKey(p.ID), created), {Key: created.Token.key(), Value: p.ID}},
	})
	if err != nil {
		return nil, "", err
	}
	r.memory.remember(created.Token, p, before)
	return p, token, nil
}

// Get returns the player with an id.
func (r *Registry) Get(ctx context.Context, id string) (*match.Player, error) {
	a, err := r.read(ctx, id)
	return a.player(), err
}

// Rename changes the name of a token's owner.
func (r *Registry) Rename(ctx context.Context, token, name string) (p *match.Player, err error) {
	if name, err = names.Parse(name); err != nil {
		return nil, err
	}
	err = r.asOwner(ctx, token, func(a account) error {
		a.record.Name = name
		p = a.player()
		return r.update(a, store.Write{Claims: []store.Claim{store.ClaimOf(a.claim.Key, a.record)}})
	})
	return p, err
}
