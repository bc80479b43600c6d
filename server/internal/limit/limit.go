// Package limit keeps any one caller from taking more than their share. Its own
// memory is bounded, and a nil Rate or Quota allows everything.
package limit

import (
	"net/netip"
	"time"
)

// Limits are all the rates and quotas of a server. The zero value has none.
type Limits struct {
	PlayerCalls    *Rate[string]
	AnonymousCalls *Rate[Address]
	SignUps        *Rate[Address]
	Guesses        *Rate[Address]

	// Games counts a player's unfinished games and their calls for new ones.
	Games *Quota[string]
	// Streams with and without a token count apart, so that spectators cannot
	// crowd players out.
	PlayerStreams    *Quota[string]
	SignedInStreams  *Quota[Address]
	AnonymousStreams *Quota[Address]
	// Unheard counts the calls that have begun but not yet sent their request.
	Unheard *Quota[Address]
	// Unread counts the KiB of replies that wait for their callers to read them.
	Unread      *Quota[Address]
	Connections *Quota[Address]
}

// Default returns the limits that docs/operations.md states.
func Default() Limits {
	return Limits{
		PlayerCalls:    NewRate[string]("calls", 2500, 5000),
		AnonymousCalls: NewRate[Address]("calls without a token", 1000, 3000),
		SignUps:        NewRate[Address]("sign-ups from your address", 1, 500),
		Guesses:        NewRate[Address]("unknown games, tokens or codes from your address", 1, 300),

		Games:            NewQuota[string]("unfinished games", 500, 0),
		PlayerStreams:    NewQuota[string]("open streams", 1000, 0),
		SignedInStreams:  NewQuota[Address]("open streams", 2000, 10_000),
		AnonymousStreams: NewQuota[Address]("open streams", 2000, 6000),
		Unheard:          NewQuota[Address]("silent calls", 2000, 0),
		Unread:           NewQuota[Address]("KiB of replies left unread", 32<<10, 0),
		Connections:      NewQuota[Address]("connections", 2000, 10_000),
	}
}

// An Address is where a caller is: one IPv4 address, or the 64-bit prefix that
// an IPv6 network has to itself.
type Address netip.Addr

// AddressOf returns the Address of an IP address.
func AddressOf(ip netip.Addr) Address {
	if ip = ip.Unmap(); ip.Is6() {
		return Address(netip.PrefixFrom(ip, 64).Masked().Addr())
	}
	return Address(ip)
}

func (a Address) String() string { return netip.Addr(a).String() }

// An Error is a refusal for a limit.
type Error struct {
	What       string
	Quota      bool // rather than a rate
	RetryAfter time.Duration
}

func (e *Error) Error() string { return "too many " + e.What }
