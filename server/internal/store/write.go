package store

import (
	"math"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Write is one change to a store. It takes effect whole if its conditions hold,
// and otherwise not at all, without disturbing the others in its commit.
//
// Times are microseconds since 1970. The JSON is what PostgreSQL's function reads.
type Write struct {
	// It is a condition that no key in Unclaimed is claimed, that every key in
	// Claimed is, and that every claim in Unchanged is there with its value.
	Unclaimed []Key   `json:"unclaimed,omitempty"`
	Claimed   []Key   `json:"claimed,omitempty"`
	Unchanged []Claim `json:"unchanged,omitempty"`

	Creations []Creation `json:"creations,omitempty"`
	// Appends and Amendments together may name each game once.
	Appends    []Append    `json:"appends,omitempty"`
	Amendments []Amendment `json:"amendments,omitempty"`
	// Claims replace any that have the same keys, and Releases remove claims.
	Claims        []Claim        `json:"claims,omitempty"`
	Releases      []Key          `json:"releases,omitempty"`
	Postponements []Postponement `json:"postponements,omitempty"`
	// Deletions remove games, with their logs and the claims that belong to them.
	Deletions []match.ID `json:"deletions,omitempty"`
}

// A Creation begins a log.
type Creation struct {
	Game    match.ID `json:"game"`
	Event   Event    `json:"event"`
	Listed  bool     `json:"listed"`
	Listing Listing  `json:"listing"`
	// Parent, unless empty, is the log that has made this game.
	Parent match.ID `json:"parent,omitempty"`
}

// An Append adds an event to a log, on condition that the log ends with After.
type Append struct {
	After Head  `json:"after"`
	Event Event `json:"event"`
	// Listing, unless nil, replaces the game's. A seat that it leaves empty stays as it is.
	Listing *Listing `json:"listing,omitempty"`
	// Corrections replace the details of earlier events. Unlike an Amendment they leave
	// caches alone, so the new event must tell those as much.
	Corrections []Detail `json:"corrections,omitempty"`
}

// An Amendment replaces the details of some events, on condition that the log ends
// with Head. Every event of the log takes Tag, so that any cache of it is found out.
type Amendment struct {
	Head    Head     `json:"head"`
	Tag     int32    `json:"tag"`
	Details []Detail `json:"details,omitempty"`
}

// A Detail is that of the event with a version.
type Detail struct {
	Version int    `json:"version"`
	Text    string `json:"text"`
}

// A Head names an event as the end of a log. Version 0 is the empty log.
type Head struct {
	Game    match.ID `json:"game"`
	Version int      `json:"version"`
	Tag     int32    `json:"tag"`
}

// An Event is a row of a log.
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

// A Phase is a stage in the life of a log.
type Phase int

// These are the phases. Their numbers are stored, and queries name them.
const (
	Open     Phase = 0
	Reserved Phase = 1
	Playing  Phase = 2
	Over     Phase = 3
	// A log that is no game's is in one of these two, and so in no list of games.
	LogActive Phase = 4
	LogClosed Phase = 5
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

// A Postponement sets when an unfinished log is due. It does nothing to one that
// has passed Version.
type Postponement struct {
	Game    match.ID `json:"game"`
	Version int      `json:"version"`
	Due     int64    `json:"due_us"`
}

// A Key names a claim. Each Kind belongs to one package, which gives the names
// and the values their meaning.
type Key struct {
	Kind string `json:"kind"`
	Name []byte `json:"name"`
}

// A Claim is a value that holds a key.
type Claim struct {
	Key
	Value string `json:"value"`
	// Game, unless empty, is the game with which the claim is deleted.
	Game match.ID `json:"game,omitempty"`
}
