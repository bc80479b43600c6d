package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Kind tells what an event is.
type Kind uint8

// The kinds of event. Their numbers are stored.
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
	Kind   Kind
	Time   time.Time   // in UTC, to the microsecond
	Mark   engine.Mark // the side that joined, moved or resigned
	Cell   engine.Cell // of a move
	Detail Detail
}

// Detail is what the rarer events carry. It is stored as JSON.
type Detail struct {
	Setup   *Setup  `json:"setup,omitempty"`
	Joiner  *Player `json:"joiner,omitempty"`
	Rematch ID      `json:"rematch,omitempty"`
}

// A Setup is how a game begins.
type Setup struct {
	Rules  Rules `json:"rules"`
	Listed bool  `json:"listed,omitempty"`
	Seats
	// Invited is the id of the only player who may take the empty seat. If it
	// is empty, anyone may.
	Invited string `json:"invited,omitempty"`
}

// Rules are a game's terms, with no field left to a default.
type Rules struct {
	Size        int           `json:"size"`
	WinLength   int           `json:"win_length"`
	MoveTimeout time.Duration `json:"move_timeout_ns"`
}

// A Player is what anyone may know of whoever plays a side.
type Player struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Computer bot.Level `json:"computer,omitempty"` // zero for everyone else
}

// Computer returns the player that the server plays at a level.
func Computer(level bot.Level) *Player {
	return &Player{ID: "computer-" + level.String(), Name: level.String() + " computer", Computer: level}
}
