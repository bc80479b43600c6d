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
	BySPRT         EarlyFinish = 4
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

// finishBecause drops all games that have not started. If this cuts a round short, its bye is reduced to the most
// points that another entrant could score in that round.
func (t *Tournament) finishBecause(reason EarlyFinish) {
	t.finishing = reason
	t.dropped = t.unstartedGames()
	for _, e := range t.entrants {
		e.pending = nil
	}
	mostGames := 0
	for _, p := range t.pairings[t.firstPairingOf(t.lastOpenedRound):] {
		mostGames = max(mostGames, p.started+p.forfeited)
	}
	t.limitCurrentBye(mostGames)
}

// limitCurrentBye limits the points for the bye of the latest round, if it has one.
func (t *Tournament) limitCurrentBye(points int) {
	if e := t.findEntrant(func(e *entrant) bool { return e.byeRound == t.lastOpenedRound }); e != nil {
		e.byePoints = min(e.byePoints, points)
	}
}

// unstartedGames counts the games of existing pairings that have neither started nor been forfeited.
func (t *Tournament) unstartedGames() int {
	return len(t.pairings)*t.Setup.Settings.GamesPerPairing - len(t.games) - t.forfeited
}

// isEnding reports whether no more games can start, because the tournament is over or is about to be.
func (t *Tournament) isEnding() bool { return t.Status.Over() || t.canceling || t.finishing != 0 }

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

// cancel prevents any more games from starting. If this interrupts a round, the bye of that round scores 0.
func (t *Tournament) cancel() {
	t.canceling = true
	t.roundCanceled = !t.roundIsOver()
	if t.roundCanceled {
		t.limitCurrentBye(0)
	}
}
