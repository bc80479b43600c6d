package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// Extend is the command to raise the number of games in each pairing. It reopens a tournament that has finished. It is
// only for local runs, so it has no caller to check, and the API does not offer it.
type Extend struct{ GamesPerPairing int }

// Decide implements Command.
func (c Extend) Decide(t *Tournament) (*Event, error) {
	s := t.Setup.Settings
	s.GamesPerPairing = c.GamesPerPairing
	hasWithdrawals := slices.ContainsFunc(t.entrants, func(e *entrant) bool { return e.withdrawn })
	switch {
	case c.GamesPerPairing <= t.Setup.Settings.GamesPerPairing || t.test.decision != rating.Undecided:
		return nil, nil
	case s.HasRoundCount():
		return nil, errors.New("a Swiss tournament cannot be extended, because its pairings depend on the results")
	case t.canceling || t.finishing != 0 || t.Status == Canceled || hasWithdrawals:
		return nil, errors.New("the tournament cannot be extended, because it was ended early or an entrant has left")
	case s.GameCount(t.ReservedSize()) > MaxGames:
		return nil, fmt.Errorf("the tournament would have more than %d games", MaxGames)
	default:
		return &Event{Extended: c.GamesPerPairing}, nil
	}
}

func (t *Tournament) extend(gamesPerPairing int) error {
	if gamesPerPairing <= t.Setup.Settings.GamesPerPairing {
		return errInvalidEvent
	}
	t.Setup.Settings.GamesPerPairing = gamesPerPairing
	if t.Status == Finished {
		t.Status = Running
	}
	for _, e := range t.entrants {
		e.pending = nil
	}
	for i, p := range t.pairings {
		for _, entrant := range p.entrants {
			t.entrants[entrant].pending = append(t.entrants[entrant].pending, i)
		}
	}
	return nil
}

// An OpeningSource returns up to count openings that follow the ones that a tournament has. It returns none if there
// are no more.
type OpeningSource func(have [][]engine.Cell, count int) ([][]engine.Cell, error)

// MoreOpenings returns an event that adds openings, if the given games are about to start and need one that the
// tournament does not have. Otherwise, or if the source has no more, it returns nil.
//
// It adds none after a pairing has started again from the first opening, because the two games of a pair could then
// get different openings.
func (t *Tournament) MoreOpenings(starting []Game, source OpeningSource) (*Event, error) {
	s := t.Setup.Settings
	available := 2 * len(s.Openings)
	planned := map[int]int{}
	needed := false
	for _, game := range starting {
		planned[game.Pairing]++
		needed = needed || t.pairings[game.Pairing].started+planned[game.Pairing] > available
	}
	if !needed || t.mostStarted > available {
		return nil, nil
	}
	openings, err := source(slices.Clip(s.Openings), (s.GamesPerPairing+1)/2-len(s.Openings))
	if err != nil || len(openings) == 0 {
		return nil, err
	}
	return &Event{OpeningsAdded: openings}, nil
}
