package tournament

import (
	"github.com/tictactoe/tictactoe/internal/match"
)

// Erase is the command to remove a deleted player, and their name, from a tournament.
type Erase struct{ Player string }

// Decide implements Command.
func (c Erase) Decide(*Tournament) (*Event, error) { return &Event{Erased: c.Player}, nil }

func (t *Tournament) erase(player string) {
	markDeleted := func(p *match.Player) { p.Name, p.Deleted = "", true }
	if player == t.Setup.Organizer.ID {
		markDeleted(&t.Setup.Organizer)
		t.canceling = t.canceling || t.Status == Open
		for _, e := range t.entrants { // Nobody is left who could resume an absent entrant.
			e.setPaused(false)
		}
	}
	if e := t.entrant(player); e != nil {
		markDeleted(&e.player)
		// Before the start, a roster name is only an item in the organizer's list, so it is kept for the next player
		// who uses the entry code.
		if e.player.RosterIndex != 0 && t.Status != Open {
			t.Setup.Roster[e.player.RosterIndex-1] = RosterEntry{}
		}
	}
	if !t.Status.Over() {
		t.applyLeft(Exit{Player: player})
	}
}
