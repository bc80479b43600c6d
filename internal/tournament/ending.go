package tournament

import "github.com/tictactoe/tictactoe/internal/match"

// An EarlyFinish is the reason why a tournament finishes before all of its planned games have been played.
type EarlyFinish int

// Reasons for an early finish. The numbers are stored in the database and match the API's EarlyFinish, so they must
// not change.
const (
	ByOrganizer    EarlyFinish = 1
	NoValidPairing EarlyFinish = 2
	TooFewEntrants EarlyFinish = 3
)

// Finish is the command to start no more games, so that the tournament finishes when its games in progress have ended.
type Finish struct{ By *match.Player }

// Decide implements Command.
func (c Finish) Decide(t *Tournament) (*Event, error) {
	switch {
	case c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case t.isEnding():
		return nil, nil
	case t.Status == Open:
		return nil, reject(ErrNotStarted, "cannot finish a tournament that has not started: cancel it instead")
	default:
		return &Event{Finishing: true}, nil
	}
}

// finish drops all games that have not started.
func (t *Tournament) finish() {
	t.finishing = true
	t.dropped = t.unstartedGames()
	for _, e := range t.entrants {
		e.pending = nil
	}
}

// unstartedGames counts the games of existing pairings that have neither started nor been forfeited.
func (t *Tournament) unstartedGames() int {
	return len(t.pairings)*t.Setup.Settings.GamesPerPairing - len(t.games) - t.forfeited
}

// isEnding reports whether no more games can start, because the tournament is over or is about to be.
func (t *Tournament) isEnding() bool { return t.Status.Over() || t.canceling || t.finishing }

// Cancel is the command to cancel a tournament, including all of its unfinished games.
type Cancel struct{ By *match.Player }

// Decide implements Command.
func (c Cancel) Decide(t *Tournament) (*Event, error) {
	switch {
	case c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case t.Status.Over() || t.canceling:
		return nil, nil
	default:
		return &Event{Canceling: true}, nil
	}
}

// cancel prevents any more games from starting. If this interrupts a round, the bye of that round is revoked.
func (t *Tournament) cancel() {
	t.canceling = true
	t.roundCanceled = !t.roundIsOver()
	hasBye := func(e *entrant) bool { return e.byeRound == t.lastOpenedRound }
	if e := t.findEntrant(hasBye); e != nil && t.roundCanceled {
		e.byeRound = 0
	}
}
