// Package admit decides who may call, and how much: it checks tokens, and keeps
// any one caller from taking more than their share. Its own memory is bounded,
// and it knows no transport.
package admit

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/server/internal/players"
)

// These are the refusals.
var (
	ErrSignupCode = errors.New("this server is private: you need its signup code to sign up")
	ErrSecret     = errors.New("the admin secret is missing or incorrect")
)

// A TokenRule says what a method makes of a token.
type TokenRule int

// These are the rules.
const (
	TokenRequired TokenRule = iota
	TokenOptional           // A token that is sent must be valid.
	TokenIgnored
	SecretRequired // The operator's secret stands in place of a token.
)

// A Rule says who may call a method. The zero value is the strictest for players.
type Rule struct {
	Token TokenRule
	// MayLag is as in players.Registry.Authenticate. It is for the calls that are made most.
	MayLag bool
}

// A Gate is what every call passes through. Make one with NewGate.
type Gate struct {
	Config
	Backlog *Backlog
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
	// Secret is the operator's. If it is empty, nobody is the operator.
	Secret  string
	Notices *Notices
}

// NewGate returns a gate.
func NewGate(config Config) *Gate {
	return &Gate{config, NewBacklog(config.Limits, config.Notices), semaphore.NewWeighted(1)}
}

// Admit learns who calls, and whether they may. Follow it with EndVisit.
//
// Tokens and ids are too long to guess, and many may share an address, so nobody is
// refused for wrong ones. Their cost is bounded instead: see LookUpSerially.
func (g *Gate) Admit(ctx context.Context, v *Visit, rule Rule) (err error) {
	token := v.Token()
	if rule.Token == SecretRequired {
		return checkGuess(g.Limits.WrongSecrets, v.From, token, g.Secret, ErrSecret)
	}
	anonymous := rule.Token == TokenIgnored || rule.Token == TokenOptional && len(v.authorization) == 0
	if anonymous {
		v.OftenWrong = g.Limits.Mistakes.Check(v.From) != nil
		err := g.Limits.AnonymousCalls.Check(v.From)
		v.owesCall = err == nil
		return err
	}
	authenticate := func() (err error) {
		v.Player, err = g.Players.Authenticate(ctx, token, rule.MayLag)
		return err
	}
	v.Player = g.Players.LastOwner(token)
	if v.Player != nil {
		// The rate comes first, so that a call past it costs no read.
		if err := g.Limits.PlayerCalls.Take(v.Player.ID); err != nil {
			return err
		}
		return authenticate()
	}
	v.OftenWrong = g.Limits.Mistakes.Check(v.From) != nil
	if v.OftenWrong {
		err = g.LookUpSerially(ctx, authenticate)
	} else {
		err = authenticate()
	}
	if err != nil {
		return err
	}
	return g.Limits.PlayerCalls.Take(v.Player.ID)
}

// LookUpSerially makes a lookup for an address that is often wrong. All such addresses
// together keep only one of the store's connections busy.
func (g *Gate) LookUpSerially(ctx context.Context, lookUp func() error) error {
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.turn.Release(1)
	return lookUp()
}

// EndVisit counts a call that has ended. A mistake is a call with an unknown token or
// id, and takes nothing from what its address may ask rightly.
func (g *Gate) EndVisit(v *Visit, mistake bool) {
	if mistake && v.Player == nil {
		if limit, ok := errors.AsType[*Error](g.Limits.Mistakes.Take(v.From)); ok {
			g.Notices.Note(limit, v.From, nil)
		}
	} else if v.owesCall {
		g.Limits.AnonymousCalls.Charge(v.From)
	}
}

// AdmitSignUp checks the code of a sign-up, and counts it.
func (g *Gate) AdmitSignUp(v *Visit, code string) error {
	if g.SignupCode != "" {
		if err := checkGuess(g.Limits.WrongCodes, v.From, code, g.SignupCode, ErrSignupCode); err != nil {
			return err
		}
	}
	if err := g.Limits.Storage.Check(v.From); err != nil {
		return err
	}
	if err := g.Limits.SignUps.Take(v.From); err != nil {
		return err
	}
	g.Limits.Storage.Charge(v.From, playerBytes)
	return nil
}

// checkGuess returns refusal unless a secret has been given. People choose such
// secrets, so an address that has guessed too much is refused even for the right one.
func checkGuess(guesses *Rate[Address], from Address, given, secret string, refusal error) error {
	givenSum, secretSum := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	if subtle.ConstantTimeCompare(givenSum[:], secretSum[:]) != 1 || secret == "" {
		// Take checks and charges in one step, so concurrent guesses cannot exceed the limit.
		return cmp.Or(guesses.Take(from), refusal)
	}
	return guesses.Check(from)
}
