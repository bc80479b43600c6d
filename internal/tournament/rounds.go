package tournament

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// entryPeriod is how long a tournament stays open for entries. If it has not started by then, it is canceled.
const entryPeriod = 90 * 24 * time.Hour

// A pairing is a meeting of two entrants, which consists of Settings.GamesPerPairing games.
type pairing struct {
	// entrants holds indexes in Tournament.entrants. The first entrant plays X in the first game.
	entrants [2]int
	round    int
	// started counts the games that have started. forfeited counts the games that a withdrawal prevented from starting.
	started, forfeited int
	// withdrew records, for each of the two entrants, whether they withdrew when lastOpenedRound was at most round.
	withdrew [2]bool
	// wins, draws and unscored count the games that have ended, by outcome.
	wins            [2]int
	draws, unscored int
	// gamePairs collects the data for a Comparison. It is nil unless the tournament has exactly two entrants.
	gamePairs *pairCounter
}

func (p *pairing) ended() int { return p.wins[0] + p.wins[1] + p.draws + p.unscored }

// Start is the command to start a round. Starting round 1 starts the tournament.
type Start struct {
	By    *match.Player
	Round int
}

// Decide implements Command.
func (c Start) Decide(t *Tournament) (*Event, error) {
	switch {
	case c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case c.Round <= t.round():
		return nil, nil
	case t.Status.Over() || t.canceling:
		return nil, reject(ErrEntriesClosed, "cannot start round %d: the tournament is over", c.Round)
	case c.Round > t.round()+1:
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d has not started yet", c.Round, c.Round-1)
	case t.Status == Running && !t.roundIsOver():
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d is still being played", c.Round, c.Round-1)
	case len(t.entrants) < 2:
		return nil, reject(ErrTooFewEntrants,
			"cannot start the tournament: it needs at least 2 entrants, but has %d", len(t.entrants))
	default:
		return t.afterRound(), nil
	}
}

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

// Next returns the next event that happens without a command, or nil if there is none. One event starts at most batch
// games, and never brings the number of games in progress above limit. Next calls newID for the ID of each new game.
func (t *Tournament) Next(now time.Time, batch, limit int, newID func() match.ID) *Event {
	switch {
	case t.Status.Over(), t.canceling && len(t.live) > 0:
		return nil
	case t.canceling, t.Status == Open && !now.Before(t.StartDeadline()):
		return t.Setup.Settings.scheduler().closeEvent(Canceled)
	case t.Status == Open, t.waitingAt == t.Version:
		return nil
	}
	if games := t.planGames(min(batch, limit-len(t.live)), newID); games != nil {
		return &Event{GamesStarted: games}
	} else if !t.roundIsOver() {
		return nil
	}
	next := t.afterRound()
	if next.RoundOpened != nil && t.waitsForOrganizer() {
		t.waitingAt = t.Version
		return nil
	}
	return next
}

// StartDeadline returns the time at which the tournament is canceled if it has not started.
func (t *Tournament) StartDeadline() time.Time { return t.Setup.Created.Add(entryPeriod) }

// waitsForOrganizer reports whether each round must be started by a Start command. If the organizer has been deleted,
// nobody can send that command, so rounds start automatically.
func (t *Tournament) waitsForOrganizer() bool {
	return t.Setup.Settings.ManualRounds && !t.Setup.Organizer.Deleted
}

// round returns the latest round that has started.
func (t *Tournament) round() int { return max(t.lastOpenedRound, t.lastPlayedRound) }

// canStart reports whether the games of p are allowed to start. Without manual rounds, a round robin does not wait for
// a pairing's round to be opened.
func (t *Tournament) canStart(p *pairing) bool {
	return p.round <= t.lastOpenedRound || !t.Setup.Settings.ManualRounds
}

// roundIsOver reports whether no game is in progress and none is allowed to start. In a round robin without manual
// rounds, that is true only after the last round.
func (t *Tournament) roundIsOver() bool {
	return len(t.live) == 0 && !slices.ContainsFunc(t.entrants, func(e *entrant) bool {
		return len(e.pending) > 0 && t.canStart(&t.pairings[e.pending[0]])
	})
}

// afterRound returns the event that opens the next round, or the event that ends the tournament if no round is left.
func (t *Tournament) afterRound() *Event {
	format := t.Setup.Settings.scheduler()
	if next := format.nextRound(t); next != nil {
		return &Event{RoundOpened: next}
	}
	return format.closeEvent(Finished)
}

func (t *Tournament) open(round Round) error {
	isEntrant := func(i int) bool { return i >= 0 && i < len(t.entrants) }
	if round.Number != t.lastOpenedRound+1 || round.Bye != nil && !isEntrant(*round.Bye) {
		return errInvalidEvent
	}
	t.Status = Running
	t.lastOpenedRound = round.Number
	if round.Number == 1 {
		for i, pairs := range t.Setup.Settings.scheduler().fixedPairs(len(t.entrants)) {
			for _, pair := range pairs {
				t.addPairing(pair, i+1)
			}
		}
	}
	for _, pair := range round.Pairs {
		if !isEntrant(pair[0]) || !isEntrant(pair[1]) {
			return errInvalidEvent
		}
		t.addPairing(pair, round.Number)
	}
	if round.Bye != nil {
		t.entrants[*round.Bye].byeRound = round.Number
	}
	return nil
}

func (t *Tournament) addPairing(pair [2]int, round int) {
	for _, i := range pair {
		t.entrants[i].pending = append(t.entrants[i].pending, len(t.pairings))
	}
	p := pairing{entrants: pair, round: round}
	if len(t.entrants) == 2 {
		p.gamePairs = &pairCounter{halfFinished: map[int]int{}}
	}
	t.pairings = append(t.pairings, p)
}

// withdraw marks an entrant as withdrawn, and forfeits their games that have not started.
func (t *Tournament) withdraw(e *entrant) {
	e.withdrawn = true
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if t.entrants[entrant] == e && p.round >= t.lastOpenedRound {
				p.withdrew[side] = true
			}
		}
	}
	for _, i := range slices.Clone(e.pending) {
		p := &t.pairings[i]
		p.forfeited = t.Setup.Settings.GamesPerPairing - p.started
		t.finished += p.forfeited
		t.removePending(i)
	}
}

// removePending removes a pairing that has no more games to start from the pending lists of both of its entrants.
func (t *Tournament) removePending(pairing int) {
	for _, i := range t.pairings[pairing].entrants {
		e := t.entrants[i]
		if at, found := slices.BinarySearch(e.pending, pairing); found {
			e.pending = slices.Delete(e.pending, at, at+1)
		}
	}
}
