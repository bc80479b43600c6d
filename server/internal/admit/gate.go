// Package admit implements admission control. It authenticates calls, and applies rate limits and quotas so that no
// caller can use more than a fair share of the server. Its own memory use is bounded, and it does not depend on any
// transport.
package admit

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/server/internal/players"
)

// Errors for an incorrect signup code and an incorrect admin secret.
var (
	ErrSignupCode = errors.New("this server is private: you need its signup code to sign up")
	ErrSecret     = errors.New("the admin secret is missing or incorrect")
)

// A TokenRule specifies how a method treats the caller's token.
type TokenRule int

// The token rules.
const (
	TokenRequired TokenRule = iota
	TokenOptional           // A token is not required, but if one is sent it must be valid.
	TokenIgnored
	SecretRequired // The admin secret must be sent instead of a token.
)

// A Rule specifies who is allowed to call a method. The zero value requires a player's token that is valid at the time
// of the call.
type Rule struct {
	Token TokenRule
	// AllowStale lets a call through with a token that another server has only just revoked, which saves a read of the
	// store. It is set for the most frequently called methods. See players.Registry.Authenticate.
	AllowStale bool
}

// A Gate applies admission control to every call. Create one with NewGate.
type Gate struct {
	Config
	Backlog *Backlog
	// lookups is the semaphore that LookUpSerially holds during a lookup.
	lookups *semaphore.Weighted
}

// Config holds the dependencies and settings of a Gate.
type Config struct {
	Players *players.Registry
	Limits  Limits
	// Seats is nil if the number of unfinished games is unlimited.
	Seats   *SeatQuota
	Proxies Proxies
	// SignupCode, if not empty, is required to sign up.
	SignupCode string
	// Secret is the admin secret. If it is empty, all admin calls are rejected.
	Secret      string
	LimitLogger *LimitLogger
}

// NewGate returns a new Gate.
func NewGate(config Config) *Gate {
	return &Gate{config, newBacklog(config.Limits, config.LimitLogger), semaphore.NewWeighted(1)}
}

// Admit authenticates a call and applies the rate limits. Call EndCall when the call ends.
//
// Sending many unknown tokens or IDs never causes an address's other calls to be rejected. Tokens and IDs are too long
// to guess, and many users can share one address. Instead, LookUpSerially bounds the cost of looking them up.
func (g *Gate) Admit(ctx context.Context, c *Call, rule Rule) (err error) {
	token := c.Token()
	if rule.Token == SecretRequired {
		return checkGuess(g.Limits.WrongSecrets, c.From, token, g.Secret, ErrSecret)
	}
	anonymous := rule.Token == TokenIgnored || rule.Token == TokenOptional && len(c.authorization) == 0
	if anonymous {
		c.SerializeLookups = g.Limits.FailedLookups.Check(c.From) != nil
		err := g.Limits.AnonymousCalls.Check(c.From)
		c.uncharged = err == nil
		return err
	}
	authenticate := func() (err error) {
		c.Player, err = g.Players.Authenticate(ctx, token, rule.AllowStale)
		return err
	}
	c.Player = g.Players.LastOwner(token)
	if c.Player != nil {
		// Check the rate limit first, so that a rate-limited call does not read the store.
		if err := g.Limits.PlayerCalls.Take(c.Player.ID); err != nil {
			return err
		}
		return authenticate()
	}
	c.SerializeLookups = g.Limits.FailedLookups.Check(c.From) != nil
	if c.SerializeLookups {
		err = g.LookUpSerially(ctx, authenticate)
	} else {
		err = authenticate()
	}
	if err != nil {
		return err
	}
	return g.Limits.PlayerCalls.Take(c.Player.ID)
}

// LookUpSerially runs a lookup for an address that has sent many unknown tokens or IDs. Only one such lookup runs at a
// time, so all of these addresses together use only one of the store's connections.
func (g *Gate) LookUpSerially(ctx context.Context, lookUp func() error) error {
	if err := g.lookups.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.lookups.Release(1)
	return lookUp()
}

// EndCall counts a finished call against its address, unless the caller is an authenticated player. failedLookup is
// true if the call had an unknown token or ID. In that case the call counts against FailedLookups instead of
// AnonymousCalls, so that it does not reduce the number of valid calls that the address can make.
func (g *Gate) EndCall(c *Call, failedLookup bool) {
	if failedLookup && c.Player == nil {
		if limit, ok := errors.AsType[*Error](g.Limits.FailedLookups.Take(c.From)); ok {
			g.LimitLogger.Record(limit, c.From, nil)
		}
	} else if c.uncharged {
		g.Limits.AnonymousCalls.Charge(c.From)
	}
}

// AdmitSignUp checks the signup code and the limits on signups, and counts the signup against the address.
func (g *Gate) AdmitSignUp(c *Call, code string) error {
	if g.SignupCode != "" {
		if err := checkGuess(g.Limits.WrongCodes, c.From, code, g.SignupCode, ErrSignupCode); err != nil {
			return err
		}
	}
	if err := g.Limits.Storage.Check(c.From); err != nil {
		return err
	}
	if err := g.Limits.SignUps.Take(c.From); err != nil {
		return err
	}
	g.Limits.Storage.Charge(c.From, playerBytes)
	return nil
}

// checkGuess returns errIncorrect unless given equals secret. People choose these secrets, so they can be guessed.
// An address that has made too many incorrect guesses is therefore rate-limited even if it sends the correct secret.
func checkGuess(guesses *RateLimiter[Address], from Address, given, secret string, errIncorrect error) error {
	givenSum, secretSum := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	if subtle.ConstantTimeCompare(givenSum[:], secretSum[:]) != 1 || secret == "" {
		// Take checks and charges in one step, so concurrent guesses cannot exceed the limit.
		if err := guesses.Take(from); err != nil {
			return err
		}
		return errIncorrect
	}
	return guesses.Check(from)
}
