package admit

import (
	"cmp"
	"fmt"
	"math"
	"time"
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

// Settings are the limits that an operator can set. Each is how many at once, which
// for a rate also sets how fast they are made up. One that is negative is no limit.
type Settings struct {
	PlayerCalls, AnonymousCalls, SignUps, WrongCodes                                    int
	UnfinishedGames                                                                     int
	PlayerStreams, AddressStreams, SignedInStreams, AnonymousStreams                    int
	AddressConnections, Connections                                                     int
	AddressStorage                                                                      int
	OrganizerTournaments, OrganizerGames, OrganizerComputerGames, TournamentGamesAtOnce int
}

// Limits are all the rates and quotas of a server. One that is nil allows everything.
type Limits struct {
	PlayerCalls    *Rate[string]
	AnonymousCalls *Rate[Address]
	SignUps        *Rate[Address]
	// WrongCodes are guesses at the code for signing up or entering, and WrongSecrets at the operator's secret.
	WrongCodes, WrongSecrets *Rate[Address]
	// Mistakes are unknown tokens and ids, which are never refused.
	Mistakes *Rate[Address]

	// UnfinishedGames is for NewSeatQuota.
	UnfinishedGames int
	// These are for the director: an organiser's unfinished tournaments, the games in
	// those, the computer's among them, and the games of one tournament at once.
	OrganizerTournaments, OrganizerGames, OrganizerComputerGames, TournamentGamesAtOnce int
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

const unlimited = math.MaxInt32

// NewLimits returns the limits that docs/operations.md states, or none if they are
// lifted, but for those that are set. The system's limit of open files always holds.
func NewLimits(set Settings, lifted bool) Limits {
	choose := func(setting, byDefault int) int {
		if setting < 0 || setting == 0 && lifted {
			return unlimited
		}
		return min(cmp.Or(setting, byDefault), unlimited)
	}
	addressStreams := choose(set.AddressStreams, 2000)
	blocked := quotaOf[Address]("blocked calls", choose(0, MaxCallsPerConnection), choose(0, 4*MaxCallsPerConnection))
	return Limits{
		PlayerCalls:    rateOf[string]("calls", choose(set.PlayerCalls, 5000), 2*time.Second),
		AnonymousCalls: rateOf[Address]("calls without a token", choose(set.AnonymousCalls, 3000), 3*time.Second),
		SignUps:        rateOf[Address]("sign-ups from your address", choose(set.SignUps, 500), 500*time.Second),
		WrongCodes:     rateOf[Address]("wrong codes from your address", choose(set.WrongCodes, 300), 300*time.Second),
		WrongSecrets:   rateOf[Address]("wrong secrets from your address", 20, 200*time.Second),
		Mistakes:       rateOf[Address]("unknown tokens and ids", choose(0, 300), 300*time.Second),

		UnfinishedGames:        choose(set.UnfinishedGames, 500),
		OrganizerTournaments:   choose(set.OrganizerTournaments, 20),
		OrganizerGames:         choose(set.OrganizerGames, 1_000_000),
		OrganizerComputerGames: choose(set.OrganizerComputerGames, 2000),
		TournamentGamesAtOnce:  choose(set.TournamentGamesAtOnce, 2000),
		PlayerStreams:          quotaOf[string]("open streams", choose(set.PlayerStreams, 1000), unlimited),
		SignedInStreams:        quotaOf[Address]("open streams", addressStreams, choose(set.SignedInStreams, 10_000)),
		AnonymousStreams:       quotaOf[Address]("open streams", addressStreams, choose(set.AnonymousStreams, 6000)),
		PlayStreams:            quotaOf[string]("Play streams", choose(0, 100), unlimited),
		SilentCalls:            quotaOf[Address]("silent calls", choose(0, 2000), unlimited),
		BlockedCalls:           blocked,
		QueuedCalls:            quotaOf[Address]("calls waiting for room", choose(0, 2000), unlimited),
		Storage:                newStorageBudget(choose(set.AddressStorage, defaultStorageMiB)),
		Connections:            connectionQuota(choose(set.AddressConnections, 2000), choose(set.Connections, 10_000), descriptorLimit()),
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
