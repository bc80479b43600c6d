package tournament

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// entryTime is how long a tournament takes entries before it is cancelled.
const entryTime = 90 * 24 * time.Hour

// A pairing is two entrants, and all the games that they play when they meet.
type pairing struct {
	// entrants has the one who is X in the first game first.
	entrants [2]int
	round    int
	// started counts the games that have started, and forfeited those that never will.
	started, forfeited int
	// left says which of the two have withdrawn, by the end of its round.
	left [2]bool
	// wins, draws and unscored count the games that have ended.
	wins            [2]int
	draws, unscored int
	// pairs is nil unless the two entrants are compared.
	pairs *pairCounter
}

func (p *pairing) ended() int { return p.wins[0] + p.wins[1] + p.draws + p.unscored }

// Start opens a round.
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
	case t.Status.Over() || t.cancelling:
		return nil, reject(ErrEntriesClosed, "cannot start round %d: the tournament is over", c.Round)
	case c.Round > t.round()+1:
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d has not started yet", c.Round, c.Round-1)
	case t.Status == Running && !t.roundIsOver():
		return nil, reject(ErrRoundNotOver, "cannot start round %d: round %d is still being played", c.Round, c.Round-1)
	case len(t.entrants) < 2:
		return nil, reject(ErrTooFew,
			"cannot start the tournament: it needs at least 2 entrants, but has %d", len(t.entrants))
	default:
		return t.afterRound(), nil
	}
}

// Cancel calls off all that is left of a tournament.
type Cancel struct{ By *match.Player }

// Decide implements Command.
func (c Cancel) Decide(t *Tournament) (*Event, error) {
	switch {
	case c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case t.Status.Over() || t.cancelling:
		return nil, nil
	default:
		return &Event{Cancelling: true}, nil
	}
}

// cancel stops further games. A bye counts no more if its round is called off.
func (t *Tournament) cancel() {
	t.cancelling = true
	t.roundCanceled = !t.roundIsOver()
	if e := t.findEntrant(func(e *entrant) bool { return e.byeRound == t.opened }); e != nil && t.roundCanceled {
		e.byeRound = 0
	}
}

// Next returns what happens next without anyone's asking, or nil if nothing does. It
// starts games up to a batch, and up to a limit on those under way. NewID names them.
func (t *Tournament) Next(now time.Time, batch, limit int, newID func() match.ID) *Event {
	switch {
	case t.Status.Over(), t.cancelling && len(t.live) > 0:
		return nil
	case t.cancelling, t.Status == Open && !now.Before(t.EntriesEnd()):
		return t.Setup.Settings.scheduler().closing(Cancelled)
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

// EntriesEnd returns when the tournament is cancelled if it has not started.
func (t *Tournament) EntriesEnd() time.Time { return t.Setup.Created.Add(entryTime) }

// waitsForOrganizer reports whether rounds start only when asked. A deleted organizer cannot ask.
func (t *Tournament) waitsForOrganizer() bool {
	return t.Setup.Settings.ManualRounds && !t.Setup.Organizer.Deleted
}

// round returns the latest round that has started.
func (t *Tournament) round() int { return max(t.opened, t.reached) }

// mayStart reports whether a pairing's round has come. A round robin need not wait for rounds at all.
func (t *Tournament) mayStart(p *pairing) bool {
	return p.round <= t.opened || !t.Setup.Settings.ManualRounds
}

func (t *Tournament) roundIsOver() bool {
	return len(t.live) == 0 && !slices.ContainsFunc(t.entrants, func(e *entrant) bool {
		return len(e.toCome) > 0 && t.mayStart(&t.pairings[e.toCome[0]])
	})
}

// afterRound returns the event that opens the next round, or else the one that ends the tournament.
func (t *Tournament) afterRound() *Event {
	format := t.Setup.Settings.scheduler()
	if next := format.nextRound(t); next != nil {
		return &Event{RoundOpened: next}
	}
	return format.closing(Finished)
}

func (t *Tournament) open(round Round) error {
	isEntrant := func(i int) bool { return i >= 0 && i < len(t.entrants) }
	if round.Number != t.opened+1 || round.Bye != nil && !isEntrant(*round.Bye) {
		return errOutOfPlace
	}
	t.Status = Running
	t.opened = round.Number
	if round.Number == 1 {
		for i, pairs := range t.Setup.Settings.scheduler().fixedPairs(len(t.entrants)) {
			for _, pair := range pairs {
				t.addPairing(pair, i+1)
			}
		}
	}
	for _, pair := range round.Pairs {
		if !isEntrant(pair[0]) || !isEntrant(pair[1]) {
			return errOutOfPlace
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
		t.entrants[i].toCome = append(t.entrants[i].toCome, len(t.pairings))
	}
	p := pairing{entrants: pair, round: round}
	if len(t.entrants) == 2 {
		p.pairs = &pairCounter{halfFinished: map[int]int{}}
	}
	t.pairings = append(t.pairings, p)
}

// withdraw forfeits an entrant's games to come.
func (t *Tournament) withdraw(e *entrant) {
	e.withdrawn = true
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			if t.entrants[entrant] == e && p.round >= t.opened {
				p.left[side] = true
			}
		}
	}
	for _, i := range slices.Clone(e.toCome) {
		p := &t.pairings[i]
		p.forfeited = t.Setup.Settings.GamesPerPairing - p.started
		t.finished += p.forfeited
		t.strikeOff(i)
	}
}

// strikeOff notes that a pairing has no more games to start.
func (t *Tournament) strikeOff(pairing int) {
	for _, i := range t.pairings[pairing].entrants {
		e := t.entrants[i]
		if at, found := slices.BinarySearch(e.toCome, pairing); found {
			e.toCome = slices.Delete(e.toCome, at, at+1)
		}
	}
}
