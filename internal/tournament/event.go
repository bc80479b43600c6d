package tournament

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// An Event is one entry in a tournament's log. It says one thing, and is stored as JSON.
type Event struct {
	Created      *Setup   `json:"created,omitempty"`
	Joined       *Entry   `json:"joined,omitempty"`
	Left         *Exit    `json:"left,omitempty"`
	RoundOpened  *Round   `json:"round_opened,omitempty"`
	GamesStarted []Game   `json:"games_started,omitempty"`
	GamesEnded   []Result `json:"games_ended,omitempty"`
	// Cancelling starts the calling off of games. Closed follows once all have ended.
	Cancelling bool   `json:"cancelling,omitempty"`
	Closed     Status `json:"closed,omitempty"`
	// FIDEBuchholz goes with Closed in a Swiss. Without it, the final ranks were published with a
	// tie-break that ignored unplayed rounds, and they stay as they were.
	FIDEBuchholz bool `json:"fide_buchholz,omitempty"`
	// Erased is the id of a player who has been deleted.
	Erased string `json:"erased,omitempty"`
}

// Understood reports whether this release understands the event in full.
func (e Event) Understood() bool {
	if e.Created != nil {
		s := e.Created.Settings
		newLevel := slices.ContainsFunc(s.Computers, func(l bot.Level) bool { return l > bot.Expert })
		newFormat := s.Format > 0 && !s.Format.Known() // Zero or less is damage, which Apply reports.
		return !newFormat && !newLevel && s.Rules.Variant <= engine.Renju
	}
	newOutcome := slices.ContainsFunc(e.GamesEnded, func(r Result) bool { return r.Outcome > match.Cancelled })
	return e.Closed <= Cancelled && !newOutcome
}

// Players returns the players whom the event brings in. Their names are stored outside the log.
func (e Event) Players() []*match.Player {
	switch {
	case e.Created != nil:
		return []*match.Player{&e.Created.Organizer}
	case e.Joined != nil:
		return []*match.Player{&e.Joined.Player}
	default:
		return nil
	}
}

// A Setup is how a tournament begins.
type Setup struct {
	Name      string       `json:"name"`
	Organizer match.Player `json:"organizer"`
	Settings  Settings     `json:"settings"`
	// Roster, unless empty, holds all who may enter.
	Roster  []Place   `json:"roster,omitempty"`
	Created time.Time `json:"created"`
}

// Settings say how a tournament is played.
type Settings struct {
	Rules           match.Rules `json:"rules"`
	Format          Format      `json:"format"`
	GamesPerPairing int         `json:"games_per_pairing"`
	// Rounds is for a Swiss. Zero leaves it to the number of entrants.
	Rounds int `json:"rounds,omitempty"`
	// Concurrency is how many games an entrant plays at once.
	Concurrency  int             `json:"concurrency"`
	Openings     [][]engine.Cell `json:"openings,omitempty"`
	Computers    []bot.Level     `json:"computers,omitempty"`
	Listed       bool            `json:"listed,omitempty"`
	ManualRounds bool            `json:"manual_rounds,omitempty"`
}

// A Status is a stage in a tournament's life.
type Status int

// These are the statuses. Their numbers are stored, and are the same in the contract.
const (
	Open      Status = 1
	Running   Status = 2
	Finished  Status = 3
	Cancelled Status = 4
)

// Over reports whether a tournament has finished or been cancelled.
func (s Status) Over() bool { return s == Finished || s == Cancelled }

// A Place is a name on a roster, and the secret with which a player takes it.
type Place struct {
	// Name is stored outside the log. It is empty once it has been erased.
	Name string   `json:"-"`
	Code match.ID `json:"code"`
}

// An Entry brings a player in, or hands them another player's place.
type Entry struct {
	// Player has only an id where there is a roster.
	Player match.Player `json:"player"`
	// Place counts along the roster from 1, and is zero without one.
	Place int `json:"place,omitempty"`
}

// An Exit takes a player out.
type Exit struct {
	Player string `json:"player"`
	// Removed says that the organiser has done it, which bars the player.
	Removed bool `json:"removed,omitempty"`
	// NewCode, unless empty, replaces the code of their place.
	NewCode match.ID `json:"new_code,omitempty"`
}

// A Round lets games start. In a round robin it is only a number, as the tables say the rest.
type Round struct {
	Number int `json:"number"`
	// Pairs and Bye count entrants in the order of entry, from 0. The first of a pair is X first.
	Pairs [][2]int `json:"pairs,omitempty"`
	Bye   *int     `json:"bye,omitempty"`
}

// A Game is the next of a pairing's games.
type Game struct {
	ID match.ID `json:"id"`
	// Pairing counts pairings from 0, in the order of the rounds.
	Pairing int `json:"pairing"`
}

// A Result is how a game has ended. It is match.Cancelled for one that was called off or is lost.
type Result struct {
	Game    match.ID      `json:"game"`
	Outcome match.Outcome `json:"outcome"`
}
