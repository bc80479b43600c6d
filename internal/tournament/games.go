package tournament

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// inRounds is the gameKeeper of the formats that make pairings in rounds. It keeps every pairing and every game.
type inRounds struct{}

func (inRounds) isOpenEnded() bool { return false }

func (inRounds) pairedGames(c counts) int { return c.pairings*c.settings.GamesPerPairing - c.dropped }

func (inRounds) endGames(_ *Tournament, results []Result, _ time.Time) Event {
	return Event{GamesEnded: results}
}

// A startedGame is a game that is in progress or has ended.
type startedGame struct {
	Game
	// nth is the game's zero-based index in its pairing. The pairing's first entrant starts as X if nth is even.
	nth int
	// result is the zero value until the game has ended.
	result match.Result
	// swapped has the same meaning as in Result.
	swapped bool
	// ruling is match.Undecided unless the organizer has replaced the outcome.
	ruling match.Outcome
}

// planGames begins with the earliest pairing. A game can start only if both entrants are below the concurrency limit.
// A pairing with a busy entrant is skipped, so that a slow entrant does not delay the others.
func (inRounds) planGames(t *Tournament, c Conditions, limit int) *Event {
	var games []Game
	s := t.Setup.Settings
	freeSlots := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		freeSlots[i] = s.Concurrency - len(e.live)
	}
	planned := map[int]int{}
	// skipped counts, for each entrant, the pending pairings that are known to have no game that can start now.
	skipped := make([]int, len(t.entrants))
	for len(games) < limit {
		earliest := len(t.pairings)
		for i, e := range t.entrants {
			for ; freeSlots[i] > 0 && skipped[i] < len(e.pending) && e.pending[skipped[i]] < earliest; skipped[i]++ {
				next := e.pending[skipped[i]]
				p := &t.pairings[next]
				bothFree := freeSlots[p.entrants[0]] > 0 && freeSlots[p.entrants[1]] > 0
				if t.canStart(p) && bothFree && p.started+planned[next] < s.GamesPerPairing {
					earliest = next
					break
				}
			}
		}
		if earliest == len(t.pairings) {
			break
		}
		games = append(games, Game{ID: c.NewID(), Pairing: earliest})
		planned[earliest]++
		for _, i := range t.pairings[earliest].entrants {
			freeSlots[i]--
		}
	}
	if games == nil {
		return nil
	}
	return &Event{GamesStarted: games}
}

func (inRounds) seat(t *Tournament, games []Game) []seating {
	seatings := make([]seating, len(games))
	earlier := map[int]int{}
	for i, game := range games {
		p := &t.pairings[game.Pairing]
		nth := p.started + earlier[game.Pairing]
		earlier[game.Pairing]++
		seatings[i] = seating{entrants: p.sides(nth), opening: nth / 2}
	}
	return seatings
}

func (inRounds) startGames(t *Tournament, e Event) error {
	t.advanceTest(len(t.games))
	perPairing := t.Setup.Settings.GamesPerPairing
	for _, game := range e.GamesStarted {
		if game.Pairing < 0 || game.Pairing >= len(t.pairings) {
			return errInvalidEvent
		}
		p := &t.pairings[game.Pairing]
		if p.started+p.forfeited == perPairing {
			return errInvalidEvent
		}
		if p.started == 0 {
			p.firstGame = len(t.games)
		}
		for _, i := range p.entrants {
			t.entrants[i].games = append(t.entrants[i].games, len(t.games))
		}
		t.beginGame(game.ID, p.sides(p.started), p.round)
		t.games = append(t.games, startedGame{Game: game, nth: p.started})
		t.lastPlayedRound = max(t.lastPlayedRound, p.round)
		p.started++
		t.mostStarted = max(t.mostStarted, p.started)
		if p.started == perPairing {
			t.removePending(game.Pairing)
		}
	}
	return nil
}
