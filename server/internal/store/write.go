package store

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Write is one of the types in this file. Each takes effect whole or not at
// all, and one whose condition fails does not disturb the others in its commit.
type Write interface{ isWrite() }

// AddPlayer stores a new player.
type AddPlayer struct {
	Player *match.Player
	Token  TokenHash
	Time   time.Time
}

// Create stores a new game, on condition that none of its Requests has been
// answered.
type Create struct {
	Game     match.ID
	Event    match.Event
	Listed   bool
	Listing  Listing
	Requests []Request
	// Paired adds the condition that each request is a Seeker's. They stop
	// seeking.
	Paired bool
	// Offer, if set, is stored along with the game, on its own condition. It
	// has no Listing.
	Offer *Append
}

// Append stores an event, on condition that Version is the game's next.
type Append struct {
	Game    match.ID
	Version int
	Event   match.Event
	Listing *Listing // nil leaves it as it is
}

// Postpone sets the Listing.Due of an unfinished game, on condition that it has
// no version after Version.
type Postpone struct {
	Game    match.ID
	Version int
	Due     time.Time
}

// Seek adds a seeker or renews their lease, on condition that their request has
// not been answered.
type Seek struct{ Seeker }

// Unseek removes a seeker, and with them all whose lease ended before Now.
type Unseek struct {
	Request Request
	Now     time.Time
}

// Purge deletes up to Limit games that ended before a time, with their events
// and requests, on condition that there is one.
type Purge struct {
	Before time.Time
	Limit  int
}

// Probe writes something of no meaning, to learn whether writes work.
type Probe struct{}

func (AddPlayer) isWrite() {}
func (Create) isWrite()    {}
func (Append) isWrite()    {}
func (Postpone) isWrite()  {}
func (Seek) isWrite()      {}
func (Unseek) isWrite()    {}
func (Purge) isWrite()     {}
func (Probe) isWrite()     {}
