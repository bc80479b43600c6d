package admit

import (
	"fmt"
	"math"
	"time"
)

// These limits are for the transports to enforce, and are never lifted.
const (
	MaxRequestSize = 64 << 10
	MaxHeaderSize  = 16 << 10
	// A call counts toward MaxCallsPerConnection until its reply has been read, so
	// this and MaxReplySize bound what a client that reads nothing can leave behind.
	// It is more streams than the quotas allow one address, lest a move wait behind them.
	MaxCallsPerConnection = 4096
	MaxReplySize          = 64 << 10

	// SilenceLimit is how long a connection or a call may take to say anything.
	SilenceLimit = 10 * time.Second
	// IdleLimit is how long a connection is kept with no call on it.
	IdleLimit = 2 * time.Minute
)

// Limits are all the rates and quotas of a server. One that is nil allows everything.
type Limits struct {
	PlayerCalls    *Rate[string]
	AnonymousCalls *Rate[Address]
	SignUps        *Rate[Address]
	// Guesses are wrong codes. Mistakes are unknown tokens and ids, which are never refused.
	Guesses  *Rate[Address]
	Mistakes *Rate[Address]

	// Streams with and without a token count apart, so that spectators cannot
	// crowd players out.
	PlayerStreams    *Quota[string]
	SignedInStreams  *Quota[Address]
	AnonymousStreams *Quota[Address]
	// SilentCalls counts the calls that have begun but not yet sent their request.
	SilentCalls *Quota[Address]
	Connections *Quota[Address]
}

// Default returns the limits that docs/operations.md states.
func Default() Limits {
	return Limits{
		PlayerCalls:    NewRate[string]("calls", 2500, 5000),
		AnonymousCalls: NewRate[Address]("calls without a token", 1000, 3000),
		SignUps:        NewRate[Address]("sign-ups from your address", 1, 500),
		Guesses:        NewRate[Address]("wrong codes from your address", 1, 300),
		Mistakes:       NewRate[Address]("unknown tokens and ids", 1, 300),

		PlayerStreams:    NewQuota[string]("open streams", 1000, 0),
		SignedInStreams:  NewQuota[Address]("open streams", 2000, 10_000),
		AnonymousStreams: NewQuota[Address]("open streams", 2000, 6000),
		SilentCalls:      NewQuota[Address]("silent calls", 2000, 0),
		Connections:      connectionQuota(2000, 10_000, descriptorLimit()),
	}
}

// None returns only the limit that the system sets, which cannot be lifted.
func None() Limits {
	return Limits{Connections: connectionQuota(math.MaxInt32, math.MaxInt32, descriptorLimit())}
}

// keptDescriptors is how many descriptors no client may have, so that the store
// can always open its files and connections.
const keptDescriptors = 64

// connectionQuota fits a quota of connections to the descriptors that there are.
func connectionQuota(each, total, descriptors int) *Quota[Address] {
	room := max(descriptors-keptDescriptors, descriptors/2)
	if room >= total {
		return NewQuota[Address]("connections", each, total)
	}
	return NewQuota[Address](fmt.Sprintf("connections for a limit of %d open files", descriptors), min(each, room-room/8), room)
}

// An Error is a refusal for a limit.
type Error struct {
	What string
	// Quota says that the limit is a quota, rather than a rate.
	Quota      bool
	RetryAfter time.Duration
}

func (e *Error) Error() string { return "too many " + e.What }
