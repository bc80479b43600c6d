package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
)

// maxEntries is how often one player may enter a tournament, so that its log is bounded.
const maxEntries = 20

// A Command asks for a change to a tournament.
type Command interface {
	// Decide returns the event that makes the change, or nil if none is needed.
	Decide(*Tournament) (*Event, error)
}

// Join enters a player.
type Join struct {
	By *match.Player
	// Code is as it was typed.
	Code string
}

// Decide implements Command.
func (c Join) Decide(t *Tournament) (*Event, error) {
	place := t.placeWith(c.Code)
	own := t.entrant(c.By.ID)
	switch {
	case t.barred[c.By.ID]:
		return nil, reject(ErrEntriesClosed, "cannot join: the organizer has removed you from this tournament")
	case own != nil && (place == 0 || place == own.player.Place):
		return nil, nil
	case own != nil:
		return nil, reject(ErrEntryCode,
			"you have already joined as %s: each entry code must be used by a different player", own.player.Name)
	case t.Status.Over() || t.cancelling:
		return nil, reject(ErrEntriesClosed, "cannot join: the tournament is over")
	case len(t.Setup.Roster) > 0 && c.Code == "":
		return nil, reject(ErrEntryCode, "this tournament requires an entry code: ask the organizer for yours")
	case len(t.Setup.Roster) > 0 && place == 0:
		return nil, reject(ErrEntryCode, "the entry code is not valid for this tournament: check it with the organizer")
	case t.entries[c.By.ID] >= maxEntries:
		return nil, reject(ErrEntriesClosed,
			"cannot join: you have already joined this tournament %d times, which is the limit", maxEntries)
	}
	if t.holderOf(place) == nil {
		if err := t.checkRoom(); err != nil {
			return nil, err
		}
	}
	if place != 0 {
		return &Event{Joined: &Entry{Player: match.Player{ID: c.By.ID}, Place: place}}, nil
	}
	look := names.Look(c.By.Name)
	if slices.ContainsFunc(t.entrants, func(e *entrant) bool { return names.Look(e.player.Name) == look }) {
		return nil, reject(ErrNameTaken, "another entrant is already named %s: choose a different name", c.By.Name)
	}
	return &Event{Joined: &Entry{Player: *c.By}}, nil
}

// checkRoom refuses unless there can be one more entrant.
func (t *Tournament) checkRoom() error {
	switch {
	case t.Status != Open:
		return reject(ErrEntriesClosed, "cannot join: the tournament has already started")
	case len(t.entrants) >= MaxEntrants:
		return reject(ErrEntriesClosed, "cannot join: the tournament is full (%d entrants)", MaxEntrants)
	case t.Setup.Settings.GameCount(len(t.entrants)+1) > MaxGames:
		return reject(ErrEntriesClosed,
			"cannot join: the tournament is full (another entrant would exceed the limit of %d games)", MaxGames)
	default:
		return nil
	}
}

func (t *Tournament) enter(entry Entry) error {
	if entry.Place < 0 || entry.Place > len(t.Setup.Roster) {
		return errOutOfPlace
	}
	player := entry.Player
	player.Place = entry.Place
	if entry.Place != 0 && !player.Deleted {
		player.Name = t.Setup.Roster[entry.Place-1].Name
	}
	t.entries[player.ID]++
	t.places[player.ID] = entry.Place
	if held := t.holderOf(entry.Place); held != nil {
		held.player = player
		return nil
	}
	t.entrants = append(t.entrants, &entrant{player: player})
	return nil
}

// Leave takes a player out.
type Leave struct {
	By *match.Player
	// Player is the id of who leaves. If it is not By's own, they are removed.
	Player string
	// NewCode is for the place of one who is removed.
	NewCode match.ID
}

// Decide implements Command.
func (c Leave) Decide(t *Tournament) (*Event, error) {
	e := t.entrant(c.Player)
	exit := Exit{Player: c.Player, Removed: c.Player != c.By.ID}
	switch {
	case exit.Removed && c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case t.Status.Over(), t.cancelling, t.barred[c.Player], e == nil && t.entries[c.Player] == 0:
		return nil, nil
	case !exit.Removed && (e == nil || e.withdrawn):
		return nil, nil
	case exit.Removed && t.places[c.Player] != 0:
		exit.NewCode = c.NewCode
	}
	return &Event{Left: &exit}, nil
}

func (t *Tournament) leave(exit Exit) {
	if exit.Removed {
		t.barred[exit.Player] = true
	}
	if place := t.places[exit.Player]; exit.NewCode != "" && place != 0 {
		t.Setup.Roster[place-1].Code = exit.NewCode
	}
	switch e := t.entrant(exit.Player); {
	case t.Status == Open:
		t.entrants = slices.DeleteFunc(t.entrants, func(other *entrant) bool { return other == e })
	case e != nil && !t.cancelling:
		t.withdraw(e)
	}
}

// entrant returns the entrant that a player is, or nil.
func (t *Tournament) entrant(player string) *entrant {
	return t.findEntrant(func(e *entrant) bool { return e.player.ID == player })
}

// holderOf returns the entrant who has taken a place on the roster, or nil.
func (t *Tournament) holderOf(place int) *entrant {
	return t.findEntrant(func(e *entrant) bool { return place != 0 && e.player.Place == place })
}

func (t *Tournament) findEntrant(wanted func(*entrant) bool) *entrant {
	if i := slices.IndexFunc(t.entrants, wanted); i >= 0 {
		return t.entrants[i]
	}
	return nil
}

// placeWith returns the place that has a code, or zero.
func (t *Tournament) placeWith(text string) int {
	code, ok := match.ParseID(text)
	return 1 + slices.IndexFunc(t.Setup.Roster, func(p Place) bool { return ok && p.Code == code })
}

// Holder returns who has taken a place on the roster, and whether they have withdrawn.
// The player is zero if nobody has.
func (t *Tournament) Holder(place int) (player match.Player, withdrawn bool) {
	if e := t.holderOf(place); e != nil {
		return e.player, e.withdrawn
	}
	return match.Player{}, false
}

// An Entrant is a player in a tournament, under their name in it.
type Entrant struct {
	Player    match.Player
	Withdrawn bool
}

// Entrants returns all entrants, in the order of entry.
func (t *Tournament) Entrants() (entrants []Entrant) {
	for _, e := range t.entrants {
		entrants = append(entrants, Entrant{e.player, e.withdrawn})
	}
	return entrants
}

// EntrantCount returns the number of entrants, withdrawn or not.
func (t *Tournament) EntrantCount() int { return len(t.entrants) }
