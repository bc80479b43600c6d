package admit

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/server/limits"
)

// Limits that cannot be lifted. Package transport enforces all of them, except where noted.
const (
	MaxRequestSize = 64 << 10
	MaxHeaderSize  = 16 << 10
	// MaxCallsPerConnection is higher than the default stream quotas for one address, so that open streams cannot block
	// a move on the same connection.
	MaxCallsPerConnection = 4096
	// MaxPageBytes is the size within which package rpc keeps one page of games or tournaments.
	MaxPageBytes = 64 << 10
	// Package rpc applies these limits to a record that a caller sends. MaxRecordSize leaves room for the request's
	// other fields. MaxRecordMoves is needed because a few bytes of SGF can set up thousands of stones.
	MaxRecordSize  = 60 << 10
	MaxRecordGames = 500
	MaxRecordMoves = 30_000

	// RequestTimeout is the time allowed for a new connection's handshake, and for a call to send its request.
	RequestTimeout = 10 * time.Second
	// IdleTimeout is how long a connection stays open without any calls.
	IdleTimeout = 2 * time.Minute
)

// Limits holds all of a server's rate limits and quotas. A nil field means no limit.
type Limits struct {
	PlayerCalls    *RateLimiter[string]
	AnonymousCalls *RateLimiter[Address]
	SignUps        *RateLimiter[Address]
	// WrongCodes limits incorrect signup codes, and WrongSecrets limits incorrect admin secrets.
	WrongCodes, WrongSecrets *RateLimiter[Address]
	// Records limits the game records that callers send to be parsed.
	Records *RateLimiter[Address]
	// FailedLookups counts unknown tokens and IDs. Exceeding it never rejects a call, but causes the address's lookups
	// to be serialized.
	FailedLookups *RateLimiter[Address]

	// Streams with and without a token have separate quotas, so that spectators cannot use up the players' quota.
	PlayerStreams    *Quota[string]
	SignedInStreams  *Quota[Address]
	AnonymousStreams *Quota[Address]
	// PlayStreams is an additional quota. A Play stream costs more than other streams, because it follows all of its
	// player's games.
	PlayStreams *Quota[string]
	// AwaitingRequest counts the calls that have started but have not sent their request yet.
	AwaitingRequest *Quota[Address]
	// BlockedCalls and QueuedCalls are enforced by the Backlog.
	BlockedCalls, QueuedCalls *Quota[Address]
	Connections               *Quota[Address]
	Storage                   *StorageBudget
}

const unlimited = limits.Unlimited

// NewLimits returns the rate limits and quotas for the given settings. If lifted is true, the only limits are the ones
// set explicitly, the limit on incorrect admin secrets, and the system's limit on open files.
func NewLimits(settings limits.Limits, lifted bool) Limits {
	set := settings.Resolve(lifted)
	fixed := func(limit int) int {
		if lifted {
			return unlimited
		}
		return limit
	}
	blocked := quotaOf[Address]("blocked calls", fixed(MaxCallsPerConnection), fixed(4*MaxCallsPerConnection))
	return Limits{
		PlayerCalls:    rateLimiterOf[string]("calls", set.PlayerCalls, 2*time.Second),
		AnonymousCalls: rateLimiterOf[Address]("calls without a token", set.AnonymousCalls, 3*time.Second),
		SignUps:        rateLimiterOf[Address]("sign-ups from your address", set.SignUps, 500*time.Second),
		WrongCodes: rateLimiterOf[Address](
			"incorrect signup codes from your address", set.WrongCodes, 300*time.Second),
		WrongSecrets:  rateLimiterOf[Address]("incorrect admin secrets from your address", 20, 200*time.Second),
		Records:       rateLimiterOf[Address]("game records from your address", fixed(100), 25*time.Second),
		FailedLookups: rateLimiterOf[Address]("unknown tokens and ids", fixed(300), 300*time.Second),

		PlayerStreams:    quotaOf[string]("open streams", set.PlayerStreams, unlimited),
		SignedInStreams:  quotaOf[Address]("open streams", set.AddressStreams, set.SignedInStreams),
		AnonymousStreams: quotaOf[Address]("open streams", set.AddressStreams, set.AnonymousStreams),
		PlayStreams:      quotaOf[string]("Play streams", fixed(100), unlimited),
		AwaitingRequest:  quotaOf[Address]("calls that have not sent their request", fixed(2000), unlimited),
		BlockedCalls:     blocked,
		QueuedCalls:      quotaOf[Address]("calls waiting for buffer space", fixed(2000), unlimited),
		Storage:          newStorageBudget(set.AddressStorage),
		Connections:      connectionQuota(set.AddressConnections, set.Connections, descriptorLimit()),
	}
}

// rateLimiterOf returns a rate limiter whose token bucket holds burst tokens and refills completely in refillTime. It
// returns nil if burst is unlimited.
func rateLimiterOf[K comparable](what string, burst int, refillTime time.Duration) *RateLimiter[K] {
	if burst == unlimited {
		return nil
	}
	return newRateLimiter[K](what, float64(burst)/refillTime.Seconds(), burst)
}

func quotaOf[K comparable](what string, perCaller, total int) *Quota[K] {
	if perCaller == unlimited && total == unlimited {
		return nil
	}
	return newQuota[K](what, perCaller, total)
}

// reservedDescriptors is the number of file descriptors that client connections cannot use, so that the store can
// always open its files and connections.
const reservedDescriptors = 64

// connectionQuota returns the quota for connections, reduced if necessary to fit the available file descriptors.
func connectionQuota(perCaller, total, descriptors int) *Quota[Address] {
	available := max(descriptors-reservedDescriptors, descriptors/2)
	if available >= total {
		return newQuota[Address]("connections", perCaller, total)
	}
	what := fmt.Sprintf("connections (the server has a limit of %d open files)", descriptors)
	return newQuota[Address](what, min(perCaller, available-available/8), available)
}

// An Error reports that a rate limit or a quota was exceeded.
type Error struct {
	// What is the name of the limit, which the message puts after "too many". LimitLogger keeps state for each name,
	// so it must not depend on the call.
	What string
	// Detail, if not empty, explains how this call exceeded the limit.
	Detail string
	// IsQuota is true for a quota, and false for a rate limit.
	IsQuota    bool
	RetryAfter time.Duration
}

func (e *Error) Error() string { return "too many " + e.description() }

func (e *Error) description() string {
	if e.Detail == "" {
		return e.What
	}
	return e.What + ": " + e.Detail
}
