package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Erase takes out a player who has been deleted, and their name.
type Erase struct{ Player string }

// Decide implements Command.
func (c Erase) Decide(*Tournament) (*Event, error) { return &Event{Erased: c.Player}, nil }

func (t *Tournament) erase(player string) {
	if player == t.Setup.Organizer.ID && t.Status == Open {
		t.cancelling = true
	}
	t.Setup = t.setupWithout(player)
	if e := t.entrant(player); e != nil {
		e.player.Name = ""
	}
	if !t.Status.Over() {
		t.leave(Exit{Player: player})
	}
}

// Corrections returns the events that hold a player's name as they are to be stored
// from now on, by version. Call it before their erasure is applied.
func (t *Tournament) Corrections(player string) map[int]Event {
	corrections := map[int]Event{1: {Created: new(t.setupWithout(player))}}
	if len(t.Setup.Roster) == 0 {
		for _, version := range t.entries[player] {
			corrections[version] = Event{Joined: &Entry{Player: match.Player{ID: player}}}
		}
	}
	return corrections
}

// FormerHolders returns those who held a player's place before them, and so have played under their name.
func (t *Tournament) FormerHolders(player string) (former []string) {
	e := t.entrant(player)
	for other, place := range t.places {
		if e != nil && place != 0 && place == e.place && other != player {
			former = append(former, other)
		}
	}
	return former
}

// setupWithout returns the setup less a player's name. While entries are open, the name
// of their place is only the organiser's list, and stays for the next to take it.
func (t *Tournament) setupWithout(player string) Setup {
	setup := t.Setup
	if setup.Organizer.ID == player {
		setup.Organizer.Name = ""
	}
	if e := t.entrant(player); e != nil && e.place != 0 && t.Status != Open {
		setup.Roster = slices.Clone(setup.Roster)
		setup.Roster[e.place-1] = Place{}
	}
	return setup
}
