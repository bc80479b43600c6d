package store

import (
	"math"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Write is an atomic change to a store. It is applied in full if its conditions hold, and otherwise not at all.
// A failed condition does not affect the other writes in the same commit. The parts of a write are applied in
// the order of the fields.
//
// Times are microseconds since the Unix epoch. PostgreSQL's commit function reads the JSON encoding.
type Write struct {
	Conditions []Condition `json:"conditions,omitempty"`

	// Creations and Appends change the logs of games. Appends must not contain the same game twice.
	Creations []Creation `json:"creations,omitempty"`
	Appends   []Append   `json:"appends,omitempty"`
	Changes   []Change   `json:"changes,omitempty"`
	// Deletions lists games to delete, together with their logs and request IDs.
	Deletions []match.ID `json:"deletions,omitempty"`

	// Hints are best-effort notifications, which a Shared store sends to its listeners if the write is applied. Each
	// must be ASCII, contain no spaces, and be shorter than 1,000 bytes.
	Hints []string `json:"hints,omitempty"`

	// FreesSpace marks a write that only deletes data. Such a write is attempted even when the disk is full.
	FreesSpace bool `json:"-"`
}

// Require adds conditions to the write.
func (w *Write) Require(conditions ...Condition) { w.Conditions = append(w.Conditions, conditions...) }

// Add adds changes to the write.
func (w *Write) Add(changes ...Change) { w.Changes = append(w.Changes, changes...) }

// WriteOf returns a write with the given changes and no conditions.
func WriteOf(changes ...Change) Write { return Write{Changes: changes} }

// A Creation creates a game and stores the first event of its log.
type Creation struct {
	Game    match.ID `json:"game"`
	Event   Event    `json:"event"`
	Listed  bool     `json:"listed"`
	Listing Listing  `json:"listing"`
	// Tournament is the tournament that created the game, or empty.
	Tournament match.ID `json:"tournament,omitempty"`
}

// An Append adds an event to the log of a game, on condition that the log's head is After.
type Append struct {
	After Head  `json:"after"`
	Event Event `json:"event"`
	// Listing, if not nil, replaces the game's listing. If its X or O is empty, that column keeps its value.
	Listing *Listing `json:"listing,omitempty"`
}

// A Head identifies the last event in the log of a game or a tournament. Version 0 is the empty log.
type Head struct {
	ID      match.ID `json:"id"`
	Version int      `json:"version"`
	Tag     int32    `json:"tag"`
}

// An Event is an immutable row of a log. A tournament's event uses only Tag, At and Detail.
type Event struct {
	// Tag is a random number. If the database loses an event, for example in a failover, a different event can be
	// stored with the same version. Their tags tell the two apart.
	Tag     int32  `json:"tag"`
	Kind    int    `json:"kind"`
	At      int64  `json:"at_us"`
	Mark    int    `json:"mark"`
	Row     int    `json:"cell_row"`
	Col     int    `json:"cell_col"`
	Charged int64  `json:"charged_us"` // Charged is the time taken off a player's clock, or -1 in format 1.
	Detail  string `json:"detail,omitempty"`
}

// A Phase is a stage in the life of a game.
type Phase int

// These are the phases. Their numbers are stored in the database and appear as literals in queries.
const (
	Open     Phase = 0 // Anyone may take the open seat.
	Reserved Phase = 1 // Only the invited player may take the open seat.
	Playing  Phase = 2
	Over     Phase = 3
)

// A Listing holds the indexed columns of a game. The log remains the source of truth.
type Listing struct {
	// X and O are the IDs of the players. They are empty for an open seat and for the computer.
	X     string `json:"x,omitempty"`
	O     string `json:"o,omitempty"`
	Phase Phase  `json:"phase"`
	// For an unfinished game, Due is when a server must next check the game. It may be too early but never too late.
	// For a finished game, Due is when the game ended, or Never to exempt the game from retention.
	Due int64 `json:"due_us"`
}

// Never is later than any time.
const Never = math.MaxInt64
