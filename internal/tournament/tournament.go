// Package tournament is the life of a tournament: its entries, pairings and standings.
// Commands and Next turn a state into an event, and Apply turns the event into the next
// state. Nothing here reads a clock or stores anything.
package tournament

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// These bound a tournament.
const (
	MaxEntrants = 500
	MaxGames    = 1_000_000
)

// A Tournament is what a log comes to. It is too large to copy for each event, so
// Apply changes it in place, and it takes one call at a time.
type Tournament struct {
	ID    match.ID
	Setup Setup
	// Version counts the events, and LastCommand is the last that did more than start or end games.
	Version, LastCommand int
	Status               Status

	// entrants are in the order of entry, which is fixed at the start.
	entrants []*entrant
	// entries counts how often each player has joined, by their id.
	entries map[string]int
	// places has the place on the roster that each player last took, which they may since have lost.
	places map[string]int
	barred map[string]bool
	// cancelling says that no more games are to start, and roundCanceled that this has cut a round short.
	cancelling, roundCanceled bool
	// plainBuchholz says that the tournament was closed without Event.FIDEBuchholz.
	plainBuchholz bool

	pairings []pairing
	// opened is the last round that has been opened, and reached the last in which a game has started.
	opened, reached int
	// finished counts the games that have ended or been forfeited, and unscored those that ended with no result.
	finished, unscored int
	// waitingAt is the version at which the next round was found to wait for the organiser. It spares pairing that again.
	waitingAt int
	// games is all that have started, in order, and live those that have not ended.
	games []Game
	live  map[match.ID]*liveGame
}

type entrant struct {
	// player is who holds the place, under their name in the tournament.
	player    match.Player
	withdrawn bool
	// byeRound is the round in which they have had a bye, or zero.
	byeRound int
	// toCome is their pairings in which a game has yet to start, in order.
	toCome []int
	// games has their places in Tournament.games.
	games []int
	live  []*liveGame
}

var errOutOfPlace = errors.New("the event is inconsistent with the previous events")

// New returns a tournament to which the first event is still to be applied.
func New(id match.ID) *Tournament {
	return &Tournament{
		ID: id, entries: map[string]int{}, places: map[string]int{}, barred: map[string]bool{},
		live: map[match.ID]*liveGame{},
	}
}

// Apply carries an event out. It fails only on a log that this package could not have
// made, and the tournament is then of no use.
func (t *Tournament) Apply(e Event) error {
	t.Version++
	if (e.Created != nil) != (t.Version == 1) || t.Status.Over() && e.Erased == "" {
		return errOutOfPlace
	}
	if e.GamesStarted == nil && e.GamesEnded == nil {
		t.LastCommand = t.Version
	}
	switch {
	case e.Created != nil:
		return t.create(*e.Created)
	case e.Joined != nil:
		return t.enter(*e.Joined)
	case e.Left != nil:
		t.leave(*e.Left)
	case e.RoundOpened != nil:
		return t.open(*e.RoundOpened)
	case e.GamesStarted != nil:
		return t.startGames(e.GamesStarted)
	case e.GamesEnded != nil:
		return t.record(e.GamesEnded)
	case e.Cancelling:
		t.cancel()
	case e.Closed.Over():
		t.Status, t.plainBuchholz = e.Closed, !e.FIDEBuchholz
	case e.Erased != "":
		t.erase(e.Erased)
	default:
		return errOutOfPlace
	}
	return nil
}

func (t *Tournament) create(setup Setup) error {
	s := setup.Settings
	if !s.Format.Known() || s.GamesPerPairing < 1 || s.Concurrency < 1 {
		return errors.New("the tournament's settings are invalid")
	}
	t.Setup = setup
	t.Setup.Roster = slices.Clone(setup.Roster)
	t.Status = Open
	for _, level := range s.Computers {
		t.entrants = append(t.entrants, &entrant{player: *match.Computer(level)})
	}
	return nil
}

// Size returns how many pairings and games the tournament holds.
func (t *Tournament) Size() int { return len(t.pairings) + len(t.games) }
