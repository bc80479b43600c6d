// Package limits lists the rate limits and quotas that an operator can set.
package limits

import (
	"math"
	"reflect"
	"slices"
	"strconv"
)

// Unlimited is the value of a limit that has been lifted, in the result of Resolve.
const Unlimited = math.MaxInt32

// Limits are the rate limits and quotas that can be set one by one. A field that is zero keeps its default,
// and one that is negative lifts the limit. Each tag has the limit's name in --limits, and its default.
type Limits struct {
	// These are rate limits. Each is a burst size, and its comment gives the time in which that refills.
	PlayerCalls    int `name:"player-calls" default:"5000"`    // For each player, in 2 seconds.
	AnonymousCalls int `name:"anonymous-calls" default:"3000"` // For each address, in 3 seconds.
	SignUps        int `name:"sign-ups" default:"500"`         // For each address, in 500 seconds.
	WrongCodes     int `name:"wrong-codes" default:"300"`      // For each address, in 300 seconds.

	UnfinishedGames int `name:"unfinished-games" default:"500"` // For each player.
	PlayerStreams   int `name:"player-streams" default:"1000"`  // For each player.
	// AddressStreams is for each address with a token, and as many again without.
	AddressStreams     int `name:"address-streams" default:"2000"`
	SignedInStreams    int `name:"signed-in-streams" default:"10000"`  // In all.
	AnonymousStreams   int `name:"anonymous-streams" default:"6000"`   // In all.
	AddressConnections int `name:"address-connections" default:"2000"` // For each address.
	Connections        int `name:"connections" default:"10000"`        // In all.

	// AddressStorage is the MiB that each address may store at once. The default allows 1 GiB a day.
	AddressStorage int `name:"address-storage" default:"200"`

	// These count an organizer's unfinished tournaments, the games in those, and the computer's among them.
	OrganizerTournaments   int `name:"organizer-tournaments" default:"20"`
	OrganizerGames         int `name:"organizer-games" default:"1000000"`
	OrganizerComputerGames int `name:"organizer-computer-games" default:"2000"`
	// TournamentGamesAtOnce is for each tournament. Its other games start later.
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

// Field returns the limit that has a name, or nil if none has.
func (l *Limits) Field(name string) *int {
	for field, value := range reflect.ValueOf(l).Elem().Fields() {
		if field.Tag.Get("name") == name {
			return value.Addr().Interface().(*int)
		}
	}
	return nil
}

// Resolve returns the limits that apply. One that is not set has its default or, if lifted is true, is Unlimited.
func (l Limits) Resolve(lifted bool) Limits {
	for field := range reflect.TypeFor[Limits]().Fields() {
		switch limit := l.Field(field.Tag.Get("name")); {
		case *limit < 0, *limit > Unlimited, *limit == 0 && lifted:
			*limit = Unlimited
		case *limit == 0:
			*limit, _ = strconv.Atoi(field.Tag.Get("default")) // A test checks every default.
		}
	}
	return l
}
