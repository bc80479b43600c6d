package tournament

import (
	"github.com/tictactoe/tictactoe/internal/match"
)

// Erase takes out a player who has been deleted, and their name.
type Erase struct{ Player string }

// Decide implements Command.
func (c Erase) Decide(*Tournament) (*Event, error) { return &Event{Erased: c.Player}, nil }

func (t *Tournament) erase(player string) {
	markDeleted := func(p *match.Player) { p.Name, p.Deleted = "", true }
	if player == t.Setup.Organizer.ID {
		markDeleted(&t.Setup.Organizer)
		t.cancelling = t.cancelling || t.Status == Open
	}
	if e := t.entrant(player); e != nil {
		markDeleted(&e.player)
		// While entries are open, a place's name is only the organizer's list, and stays for the next to take it.
		if e.player.Place != 0 && t.Status != Open {
			t.Setup.Roster[e.player.Place-1] = Place{}
		}
	}
	if !t.Status.Over() {
		t.leave(Exit{Player: player})
	}
}
