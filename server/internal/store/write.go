package store

import (
	"math"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Write is one change to a store. It takes effect whole if its conditions hold, and otherwise not
// at all, without disturbing the others in its commit. Its parts are applied in the order of the fields.
//
// Times are microseconds since 1970. The JSON is what PostgreSQL's commit function reads.
type Write struct {
	Conditions []Condition `json:"conditions,omitempty"`

	// Creations and Appends are for the logs of games. Appends may name each game once.
	Creations []Creation `json:"creations,omitempty"`
	Appends   []Append   `json:"appends,omitempty"`
	Changes   []Change   `json:"changes,omitempty"`
	// Deletions remove games, with their logs and request ids.
	Deletions []match.ID `json:"deletions,omitempty"`

	// Hints go to the listeners of a Shared store. Each is ASCII with no spaces, and under 1,000 bytes.
	Hints []string `json:"hints,omitempty"`

	// FreesSpace says that the write only deletes, so it is attempted even when the disk is full.
	FreesSpace bool `json:"-"`
}

// Require adds conditions to the write.
func (w *Write) Require(conditions ...Condition) { w.Conditions = append(w.Conditions, conditions...) }

// Add adds changes to the write.
func (w *Write) Add(changes ...Change) { w.Changes = append(w.Changes, changes...) }

// WriteOf returns a write of some changes, with no conditions.
func WriteOf(changes ...Change) Write { return Write{Changes: changes} }

// A Creation begins the log of a game.
type Creation struct {
	Game    match.ID `json:"game"`
	Event   Event    `json:"event"`
	Listed  bool     `json:"listed"`
	Listing Listing  `json:"listing"`
	// Tournament, unless empty, has made the game.
	Tournament match.ID `json:"tournament,omitempty"`
}

// An Append adds an event to the log of a game, on condition that the log ends with After.
type Append struct {
	After Head  `json:"after"`
	Event Event `json:"event"`
	// Listing, unless nil, replaces the game's. A seat that it leaves empty stays as it is.
	Listing *Listing `json:"listing,omitempty"`
}

// A Head names an event as the end of a game's or a tournament's log. Version 0 is the empty log.
type Head struct {
	ID      match.ID `json:"id"`
	Version int      `json:"version"`
	Tag     int32    `json:"tag"`
}

// An Event is a row of a log, which never changes. That of a tournament has only a tag, a time and a detail.
type Event struct {
	// Tag is chosen at random. It tells the event from another of the same version,
	// in a history that the database has lost.
	Tag     int32  `json:"tag"`
	Kind    int    `json:"kind"`
	At      int64  `json:"at_us"`
	Mark    int    `json:"mark"`
	Row     int    `json:"cell_row"`
	Col     int    `json:"cell_col"`
	Charged int64  `json:"charged_us"` // It is -1 in an event of format 1.
	Detail  string `json:"detail,omitempty"`
}

// A Phase is a stage in the life of a game.
type Phase int

// These are the phases. Their numbers are stored, and queries name them.
const (
	Open     Phase = 0
	Reserved Phase = 1
	Playing  Phase = 2
	Over     Phase = 3
)

// A Listing is what the indexes know of a game. The log remains the truth.
type Listing struct {
	// X and O are the ids of the people seated, or empty.
	X     string `json:"x,omitempty"`
	O     string `json:"o,omitempty"`
	Phase Phase  `json:"phase"`
	// Due is when a server should next look at an unfinished game, and when a
	// finished one ended, or Never to keep it. It may be early but never late.
	Due int64 `json:"due_us"`
}

// Never is later than any time.
const Never = math.MaxInt64
