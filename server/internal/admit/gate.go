// Package admit decides who may call, and how much: it checks tokens, and keeps
// any one caller from taking more than their share. Its own memory is bounded,
// and it knows no transport.
package admit

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/server/internal/players"
)

// ErrSignupCode refuses a sign-up on a private server.
var ErrSignupCode = errors.New("this server is private: signing up needs its signup code")

// A TokenRule says what a method makes of a token.
type TokenRule int

// These are the rules. The zero value is the strictest.
const (
	TokenRequired TokenRule = iota
	TokenOptional           // A token that is sent must be valid.
	TokenIgnored
)

// A Gate is what every call passes through. Make one with NewGate.
type Gate struct {
	Config
	// turn is held for a lookup from an address that is often wrong.
	turn *semaphore.Weighted
}

// Config is what a Gate needs.
type Config struct {
	Players *players.Registry
	Limits  Limits
	// Seats is nil where there are no limits.
	Seats   *SeatQuota
	Proxies Proxies
	// SignupCode, unless empty, must be given to sign up.
	SignupCode string
	Notices    *Notices
}

// NewGate returns a gate.
func NewGate(config Config) *Gate { return &Gate{config, semaphore.NewWeighted(1)} }

// Admit learns who calls, and whether they may. Follow it with Close.
//
// Tokens and ids are too long to guess, and many may share an address, so nobody is
// refused for wrong ones. Their cost is bounded instead: see InTurn.
func (g *Gate) Admit(ctx context.Context, v *Visit, rule TokenRule) (err error) {
	anonymous := rule == TokenIgnored || rule == TokenOptional && len(v.authorization) == 0
	token := bearer(v.authorization)
	known := !anonymous && g.Players.Knows(token)
	if !known {
		v.OftenWrong = g.Limits.Mistakes.Check(v.From) != nil
	}
	if anonymous {
		err := g.Limits.AnonymousCalls.Check(v.From)
		v.owesCall = err == nil
		return err
	}
	authenticate := func() (err error) {
		v.Player, err = g.Players.Authenticate(ctx, token)
		return err
	}
	if v.OftenWrong {
		err = g.InTurn(ctx, authenticate)
	} else {
		err = authenticate()
	}
	if err != nil {
		return err
	}
	return g.Limits.PlayerCalls.Take(v.Player.ID)
}

// InTurn makes a lookup for an address that is often wrong. All such addresses
// together keep only one of the store's connections busy.
func (g *Gate) InTurn(ctx context.Context, lookUp func() error) error {
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.turn.Release(1)
	return lookUp()
}

// Close counts a call that has ended. A mistake is a call with an unknown token or
// id, and takes nothing from what its address may ask rightly.
func (g *Gate) Close(v *Visit, mistake bool) {
	if mistake && v.Player == nil {
		if limit, ok := errors.AsType[*Error](g.Limits.Mistakes.Take(v.From)); ok {
			g.Notices.Note(limit, v.From, nil)
		}
	} else if v.owesCall {
		g.Limits.AnonymousCalls.Charge(v.From)
	}
}

func bearer(authorization []string) string {
	if len(authorization) == 1 {
		if scheme, token, _ := strings.Cut(authorization[0], " "); strings.EqualFold(scheme, "bearer") {
			return strings.TrimSpace(token)
		}
	}
	return ""
}

// AdmitSignUp checks the code of a sign-up, and counts it. People choose such codes,
// so an address that has guessed too much is refused alike for right ones and wrong.
func (g *Gate) AdmitSignUp(v *Visit, code string) error {
	if g.SignupCode != "" {
		if err := g.Limits.Guesses.Check(v.From); err != nil {
			return err
		}
		given, wanted := sha256.Sum256([]byte(code)), sha256.Sum256([]byte(g.SignupCode))
		if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			g.Limits.Guesses.Charge(v.From)
			return ErrSignupCode
		}
	}
	return g.Limits.SignUps.Take(v.From)
}
