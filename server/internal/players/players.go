// Package players signs players up and knows them again by their tokens.
package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	maxNameLength = 32
	cacheSize     = 1 << 16
	// recheckAfter is how long a token is trusted where others write to the store.
	recheckAfter = 5 * time.Second
)

// These are the refusals.
var (
	ErrBadName      = errors.New("not a name")
	ErrInvalidToken = errors.New("the token is missing or unknown: send one from CreatePlayer as \"authorization: Bearer TOKEN\"")
)

// A Registry is the players of a store. Each is two claims: their id holds their
// record, and the hash of their token holds their id.
type Registry struct {
	reader *store.Reader
	writer *store.Batcher
	// shared says that the store may change without this server, as in a failover.
	shared bool
	recent *lru.Cache[tokenHash, owner]
}

// An owner is whose a token was when it was last checked.
type owner struct {
	player  *match.Player
	checked time.Time
}

type record struct {
	Name    string `json:"name"`
	Created int64  `json:"created_us"`
}

// A tokenHash is all that is kept of a player's secret. A token is 128 random
// bits or more, so a fast hash will do.
type tokenHash [sha256.Size]byte

func hash(token string) tokenHash { return sha256.Sum256([]byte(token)) }

func (h tokenHash) key() store.Key { return store.Key{Kind: "token", Name: h[:]} }

func playerKey(id string) store.Key { return store.Key{Kind: "player", Name: []byte(id)} }

// New returns the registry of a store.
func New(reader *store.Reader, writer *store.Batcher, shared bool) *Registry {
	recent, _ := lru.New[tokenHash, owner](cacheSize) // New fails only on a size below 1.
	return &Registry{reader, writer, shared, recent}
}

// Create stores a new player and returns their token.
func (r *Registry) Create(name string) (p *match.Player, token string, err error) {
	name = strings.TrimSpace(name)
	if err := checkName(name); err != nil {
		return nil, "", err
	}
	p = &match.Player{ID: strings.ToLower(rand.Text()[:16]), Name: name}
	token = "ttt_" + rand.Text()
	value, _ := json.Marshal(record{name, time.Now().UnixMicro()}) // A record holds nothing that JSON cannot.
	err = r.writer.Write(store.Write{
		Unclaimed: []store.Key{playerKey(p.ID)},
		Claims:    []store.Claim{{Key: playerKey(p.ID), Value: string(value)}, {Key: hash(token).key(), Value: p.ID}},
	})
	if err != nil {
		return nil, "", err
	}
	r.recent.Add(hash(token), owner{p, time.Now()})
	return p, token, nil
}

// Knows reports whether a token was right when it was last used.
func (r *Registry) Knows(token string) bool { return r.recent.Contains(hash(token)) }

// Authenticate returns the owner of a token.
func (r *Registry) Authenticate(ctx context.Context, token string) (*match.Player, error) {
	if known, ok := r.recent.Get(hash(token)); ok && (!r.shared || time.Since(known.checked) < recheckAfter) {
		return known.player, nil
	}
	id, err := r.reader.Value(ctx, hash(token).key())
	if err != nil {
		return nil, err
	} else if id == "" {
		r.recent.Remove(hash(token))
		return nil, ErrInvalidToken
	}
	value, err := r.reader.Value(ctx, playerKey(id))
	if err != nil {
		return nil, err
	}
	var stored record
	if err := json.Unmarshal([]byte(value), &stored); err != nil {
		return nil, fmt.Errorf("player %s: %w: %w", id, store.ErrDamaged, err)
	}
	p := &match.Player{ID: id, Name: stored.Name}
	r.recent.Add(hash(token), owner{p, time.Now()})
	return p, nil
}

func checkName(name string) error {
	if n := utf8.RuneCountInString(name); n < 1 || n > maxNameLength {
		return fmt.Errorf("%w: it must have 1 to %d characters, not %d", ErrBadName, maxNameLength, n)
	}
	for _, c := range name {
		if unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return fmt.Errorf("%w: it holds %U, a control or direction-changing character", ErrBadName, c)
		}
	}
	return nil
}
