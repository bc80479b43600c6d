// Package tournament implements the life cycle of a tournament as an event-sourced state machine, including its
// entries, pairings and standings. Command.Decide and Next produce an event from the current state, and Apply applies
// the event to the state. The package does no I/O and never reads the system clock.
package tournament

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Limits on the size of a tournament.
const (
	MaxEntrants = 500
	// MaxGames does not apply to a ladder.
	MaxGames = 1_000_000
)

// Limits on a tournament's settings.
const (
	MaxGamesPerPairing = MaxGames
	MaxRounds          = 50
	MaxConcurrency     = 200
	// MaxOpenings applies to the API, but not to a local run.
	MaxOpenings = 500
	// MaxOpeningMoves limits the length of an opening, because every game stores a copy of it.
	MaxOpeningMoves = 200
)

// DefaultSPRTGames returns the API's default upper bound on the games of an SPRT. It fits an organizer's default quota,
// which is much smaller for games that the computer plays.
func DefaultSPRTGames(hasComputer bool) int {
	if hasComputer {
		return 1000
	}
	return 100_000
}

// A Tournament is the state that results from applying an event log. It is too large to copy for every event, so Apply
// modifies it in place. It is not safe for concurrent use.
type Tournament struct {
	ID    match.ID
	Setup Setup
	// Version is the number of events applied. LastCommandVersion is the version of the latest event that did not only
	// start games, end games or add openings. Cached standings can lag behind those events, but not behind the others.
	Version, LastCommandVersion int
	Status                      Status

	// entrants lists the entrants in the order in which they joined. After the start, the list only grows.
	entrants []*entrant
	// first is the index of the first entrant. It is set at the start. See firstEntrant.
	first int
	// joinCounts maps a player ID to the number of times that the player has joined.
	joinCounts map[string]int
	// rosterIndexes maps a player ID to the roster index with which the player last joined. The player might have left
	// since then, or another player might have taken over the entry.
	rosterIndexes map[string]int
	// banned is the set of IDs of the players that the organizer has removed.
	banned map[string]bool
	// canceling is true if the tournament is being canceled. No more games can start then.
	// roundCanceled is true if the cancellation interrupted a round.
	canceling, roundCanceled bool
	// finishing is not zero if the organizer or the SPRT has finished the tournament. No more games can start then.
	finishing EarlyFinish
	// plainBuchholz is true if the final standings use the tiebreak of earlier releases. See Event.FIDEBuchholz.
	plainBuchholz bool

	// pairings is in round order.
	pairings []pairing
	// lastOpenedRound is the round of the latest RoundOpened event. lastPlayedRound is the latest round in which a game
	// has started. It can be the greater of the two, because a round robin does not always wait for that event.
	lastOpenedRound, lastPlayedRound int
	// finished counts the games that have ended or were forfeited. Of those, forfeited counts the forfeits, and
	// canceled counts the games that ended with no result.
	finished, forfeited, canceled int
	// dropped counts the games of existing pairings that an early finish prevented from starting.
	dropped int
	// mostStarted is the largest number of games that one pairing has started.
	mostStarted int
	// started counts the games that have started. games lists them in order, and live holds those that have not ended.
	// A ladder leaves games and pairings empty, so that its size does not depend on its age.
	started int
	games   []startedGame
	live    map[match.ID]*liveGame
	// test is used only if the tournament has an SPRT.
	test sequentialTest
	// ladderPairings counts the pairings that a ladder has made.
	ladderPairings int
}

type entrant struct {
	// player is the player who currently holds the entry, with the name that they have in this tournament.
	player match.Player
	// previousPlayer is the ID of the player who held the entry before it last moved, if it has moved.
	previousPlayer string
	// withdrawn is true if the entrant left or was removed after the start.
	withdrawn, removed bool
	paused             bool
	lossCauses         LossCauses
	// byeRound is the round in which the entrant had a bye, or zero.
	byeRound int
	// byePoints is normally the number of games in a pairing. It is less if the bye's round was cut short.
	byePoints int
	// pending lists the indexes in Tournament.pairings of the entrant's pairings that still have games to start, in
	// ascending order.
	pending []int
	// games lists the indexes of the entrant's games in Tournament.games.
	games []int
	live  []*liveGame
	// ladder is used only in a ladder.
	ladder ladderEntrant
}

func (e *entrant) isComputer() bool { return e.player.Computer != 0 }

// A Command is a request to change a tournament.
type Command interface {
	// Decide returns the event that makes the change, or nil if no change is needed. It returns an error if the command
	// is rejected.
	Decide(*Tournament) (*Event, error)
}

var errInvalidEvent = errors.New("the event is inconsistent with the previous events")

// New returns an empty tournament. The first event applied to it must be a Created event.
func New(id match.ID) *Tournament {
	return &Tournament{
		ID: id, joinCounts: map[string]int{}, rosterIndexes: map[string]int{}, banned: map[string]bool{},
		live: map[match.ID]*liveGame{},
	}
}

// Apply applies an event to the tournament. It fails only for an event that this package could not have produced.
// After an error, the tournament must not be used.
func (t *Tournament) Apply(e Event) error {
	t.Version++
	allowedAfterEnd := e.Erased != "" || e.Ruled != nil || e.Extended != 0
	if (e.Created != nil) != (t.Version == 1) || t.Status.Over() && !allowedAfterEnd {
		return errInvalidEvent
	}
	if e.GamesStarted == nil && e.GamesEnded == nil && e.OpeningsAdded == nil {
		t.LastCommandVersion = t.Version
	}
	switch {
	case e.Created != nil:
		return t.create(*e.Created)
	case e.Joined != nil:
		return t.applyJoined(*e.Joined)
	case e.Left != nil:
		t.applyLeft(*e.Left)
	case e.Paused != nil:
		return t.applyPause(*e.Paused)
	case e.RoundOpened != nil:
		return t.open(*e.RoundOpened)
	case e.GamesStarted != nil:
		return t.Setup.Settings.scheduler().startGames(t, e)
	case e.GamesEnded != nil:
		return t.Setup.Settings.scheduler().record(t, e)
	case e.Ruled != nil:
		return t.applyRuling(*e.Ruled)
	case e.Decided != nil:
		return t.applyVerdict(*e.Decided)
	case e.Extended != 0:
		return t.extend(e.Extended)
	case e.OpeningsAdded != nil:
		t.Setup.Settings.Openings = append(t.Setup.Settings.Openings, e.OpeningsAdded...)
	case e.Finishing:
		t.finishBecause(ByOrganizer)
	case e.Canceling:
		t.cancel()
	case e.Closed.Over():
		t.advanceTest(len(t.games))
		t.Status, t.plainBuchholz = e.Closed, !e.FIDEBuchholz
	case e.Erased != "":
		t.erase(e.Erased)
	default:
		return errInvalidEvent
	}
	return nil
}

func (t *Tournament) create(setup Setup) error {
	s := setup.Settings
	if !s.Format.Supported() || s.GamesPerPairing < 1 || s.Concurrency < 1 || s.IsLadder() && s.PairingInterval <= 0 {
		return errors.New("the tournament's settings are invalid")
	}
	t.Setup = setup
	t.Setup.Roster = slices.Clone(setup.Roster)
	t.Setup.Settings.Openings = slices.Clip(s.Openings)
	t.Status = Open
	for _, level := range s.Computers {
		t.entrants = append(t.entrants, &entrant{player: *match.Computer(level)})
	}
	return nil
}

// Size estimates the memory that the tournament uses, as the number of entrants, pairings and games that it holds.
func (t *Tournament) Size() int {
	return len(t.entrants) + len(t.pairings) + max(len(t.games), len(t.live))
}
