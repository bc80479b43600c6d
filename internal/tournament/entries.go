package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
)

// maxJoins limits how many times one player can join a tournament, so that the size of the log is bounded.
const maxJoins = 20

var errTooManyJoins = reject(ErrEntriesClosed,
	"cannot join: you have already joined this tournament %d times, which is the limit", maxJoins)

// Join is the command to join a tournament.
type Join struct {
	By *match.Player
	// Code is the entry code as the player typed it.
	Code string
}

// Decide implements Command.
func (c Join) Decide(t *Tournament) (*Event, error) {
	index := t.rosterIndexOf(c.Code)
	own := t.entrant(c.By.ID)
	switch {
	case t.banned[c.By.ID]:
		return nil, reject(ErrEntriesClosed, "cannot join: the organizer has removed you from this tournament")
	case own != nil && (index == 0 || index == own.player.RosterIndex):
		return t.rejoin(own)
	case own != nil:
		return nil, reject(ErrEntryCode,
			"you have already joined as %s: each entry code must be used by a different player", own.player.Name)
	case t.Status.Over() || t.canceling:
		return nil, reject(ErrEntriesClosed, "cannot join: the tournament is over")
	case len(t.Setup.Roster) > 0 && c.Code == "":
		return nil, reject(ErrEntryCode, "this tournament requires an entry code: ask the organizer for yours")
	case len(t.Setup.Roster) > 0 && index == 0:
		return nil, reject(ErrEntryCode, "the entry code is not valid for this tournament: check it with the organizer")
	case t.joinCounts[c.By.ID] >= maxJoins:
		return nil, errTooManyJoins
	}
	if t.holderOf(index) == nil {
		if err := t.checkCanAddEntrant(); err != nil {
			return nil, err
		}
	}
	if index != 0 {
		return &Event{Joined: &Entry{Player: match.Player{ID: c.By.ID}, RosterIndex: index}}, nil
	}
	key := names.ComparisonKey(c.By.Name)
	if slices.ContainsFunc(t.entrants, func(e *entrant) bool { return names.ComparisonKey(e.player.Name) == key }) {
		return nil, reject(ErrNameTaken, "another entrant is already named %s: choose a different name", c.By.Name)
	}
	return &Event{Joined: &Entry{Player: *c.By}}, nil
}

// rejoin returns the event that brings back an entrant who has left a ladder. For any other entrant, joining again
// changes nothing.
func (t *Tournament) rejoin(e *entrant) (*Event, error) {
	switch {
	case !e.withdrawn || !t.Setup.Settings.scheduler().isOpenEnded() || t.isEnding():
		return nil, nil
	case t.joinCounts[e.player.ID] >= maxJoins:
		return nil, errTooManyJoins
	case e.player.RosterIndex != 0:
		return &Event{Joined: &Entry{Player: match.Player{ID: e.player.ID}, RosterIndex: e.player.RosterIndex}}, nil
	default:
		return &Event{Joined: &Entry{Player: e.player}}, nil
	}
}

// checkCanAddEntrant returns an error if entries are closed or the tournament is full.
func (t *Tournament) checkCanAddEntrant() error {
	switch {
	case t.finishing != 0:
		return reject(ErrEntriesClosed, "cannot join: the tournament's last games are being played")
	case !t.Summary().EntriesOpen():
		return reject(ErrEntriesClosed,
			"cannot join: the tournament has already started, and does not allow late entry")
	case len(t.entrants) >= t.Setup.Settings.MaxEntrants():
		return reject(ErrEntriesClosed, "cannot join: the tournament is full (%d entrants)", len(t.entrants))
	case t.Setup.Settings.GameCount(len(t.entrants)+1) > MaxGames:
		return reject(ErrEntriesClosed,
			"cannot join: the tournament is full (another entrant would exceed the limit of %d games)", MaxGames)
	default:
		return nil
	}
}

// MaxEntrants returns the number of entrants at which a tournament is full.
func (s Settings) MaxEntrants() int {
	if s.SPRT != nil {
		return 2
	}
	return MaxEntrants
}

// applyJoined adds an entrant. If another player has already joined under the same roster name, the new player
// replaces them and keeps their results.
func (t *Tournament) applyJoined(entry Entry) error {
	if entry.RosterIndex < 0 || entry.RosterIndex > len(t.Setup.Roster) {
		return errInvalidEvent
	}
	player := entry.Player
	player.RosterIndex = entry.RosterIndex
	if entry.RosterIndex != 0 && !player.Deleted {
		player.Name = t.Setup.Roster[entry.RosterIndex-1].Name
	}
	t.joinCounts[player.ID]++
	t.rosterIndexes[player.ID] = entry.RosterIndex
	if held := t.existingEntrant(entry); held != nil {
		if held.player.ID != player.ID {
			held.previousPlayer = held.player.ID
		}
		held.player = player
		if t.Setup.Settings.scheduler().isOpenEnded() {
			held.withdrawn, held.removed = false, false
		}
		return nil
	}
	t.entrants = append(t.entrants, &entrant{player: player})
	if t.Status == Running {
		t.Setup.Settings.scheduler().addLateEntrant(t)
	}
	return nil
}

// AddsLateEntrant reports whether e adds a new entrant to a tournament that has already started.
func (t *Tournament) AddsLateEntrant(e Event) bool {
	return e.Joined != nil && t.Status == Running && t.existingEntrant(*e.Joined) == nil
}

// Leave is the command to leave a tournament, or to remove another player from it.
type Leave struct {
	By *match.Player
	// Player is the ID of the player who leaves. If it is not the ID of By, the command is a removal, which only the
	// organizer can do.
	Player string
	// NewCode is used only for a removal. It becomes the entry code of the player's name on the roster, so that the
	// old code stops working.
	NewCode match.ID
}

// Decide implements Command.
func (c Leave) Decide(t *Tournament) (*Event, error) {
	e := t.entrant(c.Player)
	exit := Exit{Player: c.Player, Removed: c.Player != c.By.ID}
	switch {
	case exit.Removed && c.By.ID != t.Setup.Organizer.ID:
		return nil, ErrNotOrganizer
	case t.Status.Over(), t.canceling, t.banned[c.Player], e == nil && t.joinCounts[c.Player] == 0:
		return nil, nil
	case !exit.Removed && (e == nil || e.withdrawn):
		return nil, nil
	case exit.Removed && t.rosterIndexes[c.Player] != 0:
		exit.NewCode = c.NewCode
	}
	return &Event{Left: &exit}, nil
}

func (t *Tournament) applyLeft(exit Exit) {
	if exit.Removed {
		t.banned[exit.Player] = true
	}
	if index := t.rosterIndexes[exit.Player]; exit.NewCode != "" && index != 0 {
		t.Setup.Roster[index-1].Code = exit.NewCode
	}
	switch e := t.entrant(exit.Player); {
	case t.Status == Open:
		t.entrants = slices.DeleteFunc(t.entrants, func(other *entrant) bool { return other == e })
	case e != nil && !t.canceling:
		e.removed = e.removed || exit.Removed
		t.withdraw(e)
	}
}

// entrant returns the entrant with the given player ID, or nil.
func (t *Tournament) entrant(player string) *entrant {
	return t.findEntrant(func(e *entrant) bool { return e.player.ID == player })
}

// holderOf returns the entrant who has joined under the roster name with the given index, counted from 1, or nil.
func (t *Tournament) holderOf(index int) *entrant {
	return t.findEntrant(func(e *entrant) bool { return index != 0 && e.player.RosterIndex == index })
}

func (t *Tournament) findEntrant(wanted func(*entrant) bool) *entrant {
	if i := slices.IndexFunc(t.entrants, wanted); i >= 0 {
		return t.entrants[i]
	}
	return nil
}

// rosterIndexOf returns the index of the roster entry with the given entry code, counted from 1, or zero.
func (t *Tournament) rosterIndexOf(text string) int {
	code, ok := match.ParseID(text)
	return 1 + slices.IndexFunc(t.Setup.Roster, func(p RosterEntry) bool { return ok && p.Code == code })
}

// existingEntrant returns the entrant whose results a joining player takes over, or nil if the entrant is new.
func (t *Tournament) existingEntrant(entry Entry) *entrant {
	if entry.RosterIndex != 0 {
		return t.holderOf(entry.RosterIndex)
	}
	return t.entrant(entry.Player.ID)
}

// Replaces returns the ID of the player whose entry a joining player takes over, or "" if the entrant is new. It also
// reports whether the entry stays withdrawn.
func (t *Tournament) Replaces(entry Entry) (player string, staysWithdrawn bool) {
	if e := t.existingEntrant(entry); e != nil {
		return e.player.ID, e.withdrawn && !t.Setup.Settings.scheduler().isOpenEnded()
	}
	return "", false
}

// An Entrant is a participant in a tournament. Player has the name that they use in the tournament.
type Entrant struct {
	Player    match.Player
	Withdrawn bool
}

// Entrants returns all entrants, in the order in which they joined.
func (t *Tournament) Entrants() (entrants []Entrant) {
	for _, e := range t.entrants {
		entrants = append(entrants, Entrant{e.player, e.withdrawn})
	}
	return entrants
}

// ReservedSize returns the number of entrants for which the tournament needs room. It includes the entrants who have
// withdrawn, and everyone on the roster, because an entry code allows joining at any time.
func (t *Tournament) ReservedSize() int { return max(len(t.entrants), t.Setup.ReservedSize()) }

// ReservedSize returns the number of entrants that are known in advance: the roster and the computers.
func (s Setup) ReservedSize() int { return len(s.Roster) + len(s.Settings.Computers) }
