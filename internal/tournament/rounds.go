package tournament

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// entryPeriod is how long a tournament stays open for entries. If it has not started by then, it is canceled.
const entryPeriod = 90 * 24 * time.Hour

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
	case t.finishing != 0:
		return nil, reject(ErrEntriesClosed, "cannot start round %d: the tournament has been finished early", c.Round)
	case c.Round > 1 && t.Setup.Settings.scheduler().isOpenEnded():
		return nil, reject(ErrRoundNotOver, "cannot start round %d: a ladder has no rounds", c.Round)
	case c.Round > t.round()+1:
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d has not started yet", c.Round, c.Round-1)
	case t.Status == Running && !t.roundIsOver():
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d is still being played", c.Round, c.Round-1)
	case len(t.entrants) < 2 && !t.Setup.Settings.scheduler().isOpenEnded():
		return nil, reject(ErrTooFewEntrants,
			"cannot start the tournament: it needs at least 2 entrants, but has %d", len(t.entrants))
	}
	if err := t.Setup.Settings.scheduler().checkStart(t); err != nil {
		return nil, err
	}
	switch next := t.Setup.Settings.scheduler().outlook(t); next {
	case waitsForPaused:
		return nil, reject(ErrTooFewEntrants,
			"cannot start round %d: no game is possible until a paused entrant is resumed", c.Round)
	case catchingUp:
		return nil, reject(ErrRoundNotOver, "cannot start round %d: delayed games are still being played", c.Round)
	default:
		return t.afterRound(next), nil
	}
}

// Conditions holds everything outside a tournament that affects its next event.
type Conditions struct {
	Now time.Time
	// One event starts at most Batch games, and never brings the number of games in progress above Limit.
	Batch, Limit int
	// NewID returns the ID of a new game.
	NewID func() match.ID
	// Connected is the set of the IDs of the players who can be paired. ComputerLimit is like Limit, for the games that
	// the computer plays. Only a ladder uses these two fields.
	Connected     map[string]bool
	ComputerLimit int
}

// Next returns the next event that happens without a command, or nil if there is none.
func (t *Tournament) Next(c Conditions) *Event {
	format := t.Setup.Settings.scheduler()
	if verdict, _ := t.findDecision(); verdict != nil {
		return &Event{Decided: verdict}
	}
	switch {
	case t.Status.Over(), t.isEnding() && len(t.live) > 0:
		return nil
	case t.canceling, t.Status == Open && !c.Now.Before(t.StartDeadline()):
		return format.closeEvent(Canceled)
	case t.finishing != 0:
		return format.closeEvent(Finished)
	case t.Status == Open:
		return nil
	case format.isOpenEnded() && t.Setup.Organizer.Deleted: // Nobody else could ever end it.
		return &Event{Finishing: true}
	}
	if e := format.planGames(t, c, min(c.Batch, c.Limit-len(t.live))); e != nil || !t.roundIsOver() {
		return e
	}
	next := format.outlook(t)
	if next == waitsForPaused || next == catchingUp || next == roundReady && t.waitsForOrganizer() {
		return nil
	}
	return t.afterRound(next)
}

// Waiting describes what a tournament needs in order to continue. It is the zero value in the middle of a round.
type Waiting struct {
	// Round is the round that the organizer can start now, or zero.
	Round int
	// ForPaused is true if no game is possible until a paused entrant is resumed.
	ForPaused bool
}

func (t *Tournament) waiting() Waiting {
	switch {
	case t.isEnding(), !t.roundIsOver():
		return Waiting{}
	case t.Status == Open:
		return Waiting{Round: 1}
	}
	next := t.Setup.Settings.scheduler().outlook(t)
	if next == roundReady && t.waitsForOrganizer() {
		return Waiting{Round: t.round() + 1}
	}
	return Waiting{ForPaused: next == waitsForPaused}
}

// WaitsForEntries reports whether the tournament has not started and is not being canceled.
func (t *Tournament) WaitsForEntries() bool { return t.Status == Open && !t.canceling }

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
	s := t.Setup.Settings
	if s.ManualRounds && p.round > t.lastOpenedRound {
		return false
	}
	return !t.hasPausedEntrant(p) || !s.scheduler().pauseDelaysGames()
}

// roundIsOver reports whether no game is in progress and none is allowed to start, apart from games that a pause has
// delayed. In a round robin without manual rounds, that is true only after the last round. The only round of a ladder
// never ends.
func (t *Tournament) roundIsOver() bool {
	if t.Setup.Settings.scheduler().isOpenEnded() {
		return t.Status == Open
	}
	return !t.isPlaying(func(p *pairing) bool { return !p.delayed })
}

// isPlaying reports whether one of the selected pairings has a game that is in progress or is allowed to start.
func (t *Tournament) isPlaying(selected func(*pairing) bool) bool {
	for _, live := range t.live {
		if selected(&t.pairings[t.games[live.Index].Pairing]) {
			return true
		}
	}
	return t.hasPending(func(p *pairing) bool { return selected(p) && t.canStart(p) })
}

// afterRound returns the event that opens the next round, or the event that ends the tournament if no round is left.
func (t *Tournament) afterRound(next outlook) *Event {
	format := t.Setup.Settings.scheduler()
	if next == roundReady {
		return &Event{RoundOpened: new(format.nextRound(t))}
	}
	return format.closeEvent(Finished)
}

func (t *Tournament) open(round Round) error {
	isEntrant := func(i int) bool { return i >= 0 && i < len(t.entrants) }
	if round.Number != t.lastOpenedRound+1 || round.Bye != nil && !isEntrant(*round.Bye) {
		return errInvalidEvent
	}
	t.Status, t.first = Running, t.firstEntrant()
	t.lastOpenedRound = round.Number
	if round.Number == 1 {
		t.Setup.Settings.fixRounds(len(t.entrants))
		for i, pairs := range t.Setup.Settings.scheduler().fixedPairs(len(t.entrants), t.first) {
			for _, pair := range pairs {
				t.addPairing(pairing{entrants: pair, round: i + 1})
			}
		}
	}
	for _, pair := range round.Pairs {
		if !isEntrant(pair[0]) || !isEntrant(pair[1]) {
			return errInvalidEvent
		}
		t.addPairing(pairing{entrants: pair, round: round.Number})
	}
	if round.Bye != nil {
		e := t.entrants[*round.Bye]
		e.byeRound, e.byePoints = round.Number, t.Setup.Settings.GamesPerPairing
	}
	return nil
}
