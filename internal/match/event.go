package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// A Kind tells what an event is.
type Kind uint8

// These are the kinds of event. Their numbers are stored.
const (
	Created        Kind = 1
	Joined         Kind = 2
	Moved          Kind = 3
	Resigned       Kind = 4
	TimedOut       Kind = 5
	RematchOffered Kind = 6
)

// An Event is one entry in a game's log. The nth event makes version n.
type Event struct {
	Kind Kind
	// Time is in UTC, to the microsecond.
	Time time.Time
	// Mark is the side that joined, moved, resigned or offered a rematch.
	Mark engine.Mark
	// Cell is where a move was made, and Charged is how long its player took.
	Cell    engine.Cell
	Charged time.Duration
	Detail  Detail
}

// Understood reports whether this release understands the event in full.
func (e Event) Understood() bool {
	r := e.Detail.Result
	return e.Kind >= Created && e.Kind <= RematchOffered && (r == nil || r.Outcome <= Cancelled && r.Reason <= Timeout)
}

// Detail is what the rarer events carry. It is stored as JSON.
type Detail struct {
	Setup   *Setup  `json:"setup,omitempty"`
	Joiner  *Player `json:"joiner,omitempty"`
	Result  *Result `json:"result,omitempty"`
	Rematch ID      `json:"rematch,omitempty"`
}

// A Setup is how a game begins.
type Setup struct {
	Rules  Rules `json:"rules"`
	Listed bool  `json:"listed,omitempty"`
	// Seats is embedded so that the JSON has its fields at the top.
	Seats
	// Invited is the id of the only player who may take the empty seat. If it
	// is empty, anyone may.
	Invited string `json:"invited,omitempty"`
	// Previous is the game whose rematch this is. Format 1 did not keep it.
	Previous ID `json:"previous,omitempty"`
}

// Rules are a game's terms, with no field left to a default.
type Rules struct {
	Size      int `json:"size"`
	WinLength int `json:"win_length"`
	// MoveTimeout is zero only offline, where there is no limit.
	MoveTimeout time.Duration `json:"move_timeout_ns"`
}

func (r Rules) ofBoard() engine.Rules { return engine.Rules{Size: r.Size, WinLength: r.WinLength} }
