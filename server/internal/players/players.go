// Package players signs players up and knows them again by their tokens.
package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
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
)

// The refusals.
var (
	ErrBadName      = errors.New("not a name")
	ErrInvalidToken = errors.New("the token is missing or unknown: send one from CreatePlayer as \"authorization: Bearer TOKEN\"")
)

// A Registry is the players of a store.
type Registry struct {
	reader store.Reader
	writer *store.Batcher
	known  *lru.Cache[store.TokenHash, *match.Player] // players never change
}

// New returns the registry of a store.
func New(reader store.Reader, writer *store.Batcher) *Registry {
	known, _ := lru.New[store.TokenHash, *match.Player](cacheSize) // fails only on a size below 1
	return &Registry{reader, writer, known}
}

// Create stores a new player and returns their token, of which it keeps only a
// hash. A token is 128 random bits or more, so a fast hash will do.
func (r *Registry) Create(name string) (p *match.Player, token string, err error) {
	name = strings.TrimSpace(name)
	if err := checkName(name); err != nil {
		return nil, "", err
	}
	p, token = &match.Player{ID: strings.ToLower(rand.Text()[:16]), Name: name}, "ttt_"+rand.Text()
	if err := r.writer.Write(store.AddPlayer{Player: p, Token: hash(token), Time: time.Now()}); err != nil {
		return nil, "", err
	}
	r.known.Add(hash(token), p)
	return p, token, nil
}

// Recognise returns the owner of a token that was used lately, or else nil.
func (r *Registry) Recognise(token string) *match.Player {
	p, _ := r.known.Get(hash(token))
	return p
}

// Authenticate looks the owner of a token up in the store.
func (r *Registry) Authenticate(ctx context.Context, token string) (*match.Player, error) {
	key := hash(token)
	p, err := r.reader.Player(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrInvalidToken
	} else if err != nil {
		return nil, err
	}
	r.known.Add(key, p)
	return p, nil
}

func hash(token string) store.TokenHash { return sha256.Sum256([]byte(token)) }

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
