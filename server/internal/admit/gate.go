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

// A Gate is what every call passes through.
type Gate struct {
	Players *players.Registry
	Limits  Limits
	// Seats is nil where there are no limits.
	Seats   *SeatQuota
	Proxies Proxies
	// SignupCode, unless empty, must be given to sign up.
	SignupCode string
}

// Admit learns who calls, and counts the call against them.
//
// An address that has guessed too much is refused alike for right guesses and
// wrong ones, or it could go on guessing. Others may share that address, so
// players whom the server knows already go on with their own games.
func (g *Gate) Admit(ctx context.Context, v *Visit, rule TokenRule) (err error) {
	v.TooManyGuesses = g.Limits.Guesses.Check(v.From)
	if rule == TokenIgnored || rule == TokenOptional && len(v.authorization) == 0 {
		return g.Limits.AnonymousCalls.Take(v.From)
	}
	token := bearer(v.authorization)
	v.Player = g.Players.Recent(token)
	if v.Player == nil {
		if v.TooManyGuesses != nil {
			return v.TooManyGuesses
		}
		if v.Player, err = g.Players.Authenticate(ctx, token); err != nil {
			return err
		}
	}
	return g.Limits.PlayerCalls.Take(v.Player.ID)
}

func bearer(authorization []string) string {
	if len(authorization) == 1 {
		if scheme, token, _ := strings.Cut(authorization[0], " "); strings.EqualFold(scheme, "bearer") {
			return strings.TrimSpace(token)
		}
	}
	return ""
}

// CountWrongGuess counts an unknown token, id or code against the caller's next call.
func (g *Gate) CountWrongGuess(v *Visit) { _ = g.Limits.Guesses.Take(v.From) }

// AdmitSignUp checks the code of a sign-up, and counts it.
func (g *Gate) AdmitSignUp(v *Visit, code string) error {
	if g.SignupCode != "" {
		given, wanted := sha256.Sum256([]byte(code)), sha256.Sum256([]byte(g.SignupCode))
		if v.TooManyGuesses != nil {
			return v.TooManyGuesses
		} else if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			return ErrSignupCode
		}
	}
	return g.Limits.SignUps.Take(v.From)
}
