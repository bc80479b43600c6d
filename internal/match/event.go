package match

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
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
	DrawAccepted   Kind = 7
	Forfeited      Kind = 8
	Withdrew       Kind = 9
	Stopped        Kind = 10
	Failed         Kind = 11
)

// An Event is one entry in a game's log. The nth event makes version n.
type Event struct {
	Kind Kind
	// Time is in UTC, to the microsecond.
	Time time.Time
	// Mark is the side that acted. It is None for a creation, a timeout and a stop.
	Mark engine.Mark
	// Cell is where a move was made.
	Cell engine.Cell
	// Charged is how long the side to move had taken, if the event is a move or stops
	// a clock. It is negative in format 1, which did not keep it.
	Charged time.Duration
	Detail  Detail
}

// Understood reports whether this release understands the event in full.
func (e Event) Understood() bool {
	if setup := e.Detail.Setup; setup != nil {
		newLevel := func(p *Player) bool { return p != nil && p.Computer > bot.Expert }
		if setup.Rules.Variant > engine.Renju || newLevel(setup.X) || newLevel(setup.O) {
			return false
		}
	}
	r := e.Detail.Result
	return e.Kind >= Created && e.Kind <= Failed && (r == nil || r.Outcome <= Cancelled && r.Reason <= ProgramFailed)
}

// Detail is what the rarer events carry. It is stored as JSON.
type Detail struct {
	Setup   *Setup  `json:"setup,omitempty"`
	Joiner  *Player `json:"joiner,omitempty"`
	Result  *Result `json:"result,omitempty"`
	Rematch ID      `json:"rematch,omitempty"`
	// OffersDraw says that a move came with an offer of a draw.
	OffersDraw bool `json:"offers_draw,omitempty"`
	// Illegal is the cell of a move that forfeited the game. It may lie on no board.
	Illegal *engine.Cell `json:"illegal,omitempty"`
}

// Players returns the players whom the event seats.
func (e Event) Players() []*Player {
	switch setup := e.Detail.Setup; {
	case setup != nil:
		return slices.DeleteFunc([]*Player{setup.X, setup.O}, func(p *Player) bool { return p == nil })
	case e.Detail.Joiner != nil:
		return []*Player{e.Detail.Joiner}
	default:
		return nil
	}
}
