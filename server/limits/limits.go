// Package limits lists the rate limits and quotas that an operator can set.
package limits

import (
	"math"
	"reflect"
	"slices"
	"strconv"
)

// Unlimited is the value of a disabled limit in the result of Resolve.
const Unlimited = math.MaxInt32

// Limits are the rate limits and quotas that can be set individually. A zero field selects the default, and a
// negative field disables the limit. Each field's tag gives the limit's name in the --limits flag and its default.
// "Address" means the IP address of a client.
type Limits struct {
	// Rate limits. Each value is a burst size, and its comment gives the time that a full refill takes. WrongCodes
	// counts incorrect signup codes.
	PlayerCalls    int `name:"player-calls" default:"5000"`    // Per player; refills in 2 seconds.
	AnonymousCalls int `name:"anonymous-calls" default:"3000"` // Per address; refills in 3 seconds.
	SignUps        int `name:"sign-ups" default:"500"`         // Per address; refills in 500 seconds.
	WrongCodes     int `name:"wrong-codes" default:"300"`      // Per address; refills in 300 seconds.

	// Quotas. Each value is the maximum number that can exist at the same time.
	UnfinishedGames int `name:"unfinished-games" default:"500"` // Per player.
	PlayerStreams   int `name:"player-streams" default:"1000"`  // Per player.
	// AddressStreams is per address. It applies separately to streams with a token and streams without one.
	AddressStreams     int `name:"address-streams" default:"2000"`
	SignedInStreams    int `name:"signed-in-streams" default:"10000"`  // For the whole server.
	AnonymousStreams   int `name:"anonymous-streams" default:"6000"`   // For the whole server.
	AddressConnections int `name:"address-connections" default:"2000"` // Per address.
	Connections        int `name:"connections" default:"10000"`        // For the whole server.

	// AddressStorage is each address's storage budget, as a burst size in MiB. The default budget refills at 1 GiB
	// a day.
	AddressStorage int `name:"address-storage" default:"200"`

	// OrganizerTournaments is the maximum number of unfinished tournaments per organizer.
	OrganizerTournaments int `name:"organizer-tournaments" default:"20"`
	// OrganizerGames is the maximum total number of games in one organizer's unfinished tournaments.
	OrganizerGames int `name:"organizer-games" default:"1000000"`
	// OrganizerComputerGames is like OrganizerGames, but counts only the games that the computer plays.
	OrganizerComputerGames int `name:"organizer-computer-games" default:"2000"`
	// TournamentGamesAtOnce is the maximum number of games in progress in one tournament. Its other games start
	// later.
	TournamentGamesAtOnce int `name:"tournament-games-at-once" default:"2000"`
}

// Names returns the names of the limits, in alphabetical order.
func Names() (names []string) {
	for field := range reflect.TypeFor[Limits]().Fields() {
		names = append(names, field.Tag.Get("name"))
	}
	slices.Sort(names)
	return names
}

// Field returns a pointer to the limit with the given name, or nil if there is no such limit.
func (l *Limits) Field(name string) *int {
	for field, value := range reflect.ValueOf(l).Elem().Fields() {
		if field.Tag.Get("name") == name {
			return value.Addr().Interface().(*int)
		}
	}
	return nil
}

// Resolve returns the effective limits. A limit that is not set gets its default, or Unlimited if noLimits is true.
func (l Limits) Resolve(noLimits bool) Limits {
	for field := range reflect.TypeFor[Limits]().Fields() {
		switch limit := l.Field(field.Tag.Get("name")); {
		case *limit < 0, *limit > Unlimited, *limit == 0 && noLimits:
			*limit = Unlimited
		case *limit == 0:
			*limit, _ = strconv.Atoi(field.Tag.Get("default")) // A test checks every default.
		}
	}
	return l
}
