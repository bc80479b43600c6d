package admit

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/server/limits"
)

// These limits are for the transports to enforce, and are never lifted.
const (
	MaxRequestSize = 64 << 10
	MaxHeaderSize  = 16 << 10
	// MaxCallsPerConnection is more streams than the quotas allow one address, so that no move waits behind them.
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
	// WrongCodes are guesses at the code for signing up, and WrongSecrets at the operator's secret.
	WrongCodes, WrongSecrets *Rate[Address]
	// Mistakes are unknown tokens and ids, which are never refused.
	Mistakes *Rate[Address]

	// Streams with and without a token count apart, so that spectators cannot
	// crowd players out.
	PlayerStreams    *Quota[string]
	SignedInStreams  *Quota[Address]
	AnonymousStreams *Quota[Address]
	// PlayStreams cost more than others, as each follows all of its player's games.
	PlayStreams *Quota[string]
	// SilentCalls counts the calls that have begun but not yet sent their request.
	SilentCalls *Quota[Address]
	// BlockedCalls and QueuedCalls are for NewBacklog.
	BlockedCalls, QueuedCalls *Quota[Address]
	Connections               *Quota[Address]
	Storage                   *StorageBudget
}

const unlimited = limits.Unlimited

// NewLimits returns the rate limits and quotas for some settings. If lifted is true, only those that are set
// apply, and the system's limit of open files.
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
		PlayerCalls:    rateOf[string]("calls", set.PlayerCalls, 2*time.Second),
		AnonymousCalls: rateOf[Address]("calls without a token", set.AnonymousCalls, 3*time.Second),
		SignUps:        rateOf[Address]("sign-ups from your address", set.SignUps, 500*time.Second),
		WrongCodes:     rateOf[Address]("incorrect signup codes from your address", set.WrongCodes, 300*time.Second),
		WrongSecrets:   rateOf[Address]("incorrect admin secrets from your address", 20, 200*time.Second),
		Mistakes:       rateOf[Address]("unknown tokens and ids", fixed(300), 300*time.Second),

		PlayerStreams:    quotaOf[string]("open streams", set.PlayerStreams, unlimited),
		SignedInStreams:  quotaOf[Address]("open streams", set.AddressStreams, set.SignedInStreams),
		AnonymousStreams: quotaOf[Address]("open streams", set.AddressStreams, set.AnonymousStreams),
		PlayStreams:      quotaOf[string]("Play streams", fixed(100), unlimited),
		SilentCalls:      quotaOf[Address]("calls that have not sent their request", fixed(2000), unlimited),
		BlockedCalls:     blocked,
		QueuedCalls:      quotaOf[Address]("calls waiting for buffer space", fixed(2000), unlimited),
		Storage:          newStorageBudget(set.AddressStorage),
		Connections:      connectionQuota(set.AddressConnections, set.Connections, descriptorLimit()),
	}
}

// rateOf allows a burst, which takes a time to be made up in full.
func rateOf[K comparable](what string, burst int, madeUpIn time.Duration) *Rate[K] {
	if burst == unlimited {
		return nil
	}
	return NewRate[K](what, float64(burst)/madeUpIn.Seconds(), burst)
}

func quotaOf[K comparable](what string, each, total int) *Quota[K] {
	if each == unlimited && total == unlimited {
		return nil
	}
	return NewQuota[K](what, each, total)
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
