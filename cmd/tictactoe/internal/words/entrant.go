package words

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// Entrant returns an entrant's display name. If someone else in the tournament has the same name, it adds the entrant's
// roster ID if the user can see it, and otherwise their player ID.
func Entrant(t client.Tournament, p client.Player) string {
	if p.Name == "" || p.Computer != 0 {
		return Player(p)
	}
	p.ID = currentHolder(t, p.ID)
	if !hasNamesake(t, p) {
		return Player(p)
	}
	if id := RosterID(t, p.ID); id != "" {
		return withRosterID(Player(p), id)
	}
	return NameAndID(p)
}

// RosterID returns an entrant's ID on the roster, or "". Only the organizer's snapshot of a tournament has these IDs.
func RosterID(t client.Tournament, playerID string) string {
	for _, entry := range t.Roster {
		if entry.PlayerID == playerID {
			return entry.ExternalID
		}
	}
	return ""
}

func withRosterID(name, id string) string {
	return fmt.Sprintf("%s (roster ID %s)", name, Sanitize(id))
}

// currentHolder returns the ID of the player who now holds a player's entry. A game keeps the player who started it,
// even if the entry has moved since.
func currentHolder(t client.Tournament, playerID string) string {
	if _, entered := t.Standing(playerID); entered {
		return playerID
	}
	for _, s := range t.Standings {
		if s.PreviousPlayerID == playerID {
			return s.Player.ID
		}
	}
	return playerID
}

// hasNamesake reports whether another entrant, or someone else on the roster, has the same name as p.
func hasNamesake(t client.Tournament, p client.Player) bool {
	isEntrant := func(s client.Standing) bool { return s.Player.ID != p.ID && s.Player.Name == p.Name }
	isOnRoster := func(entry client.Place) bool { return entry.PlayerID != p.ID && entry.Name == p.Name }
	return slices.ContainsFunc(t.Standings, isEntrant) || slices.ContainsFunc(t.Roster, isOnRoster)
}

// SideOf returns the side that an entrant played in a game. It returns None if that is not known, because the entry has
// moved more than once since then.
func SideOf(t client.Tournament, game client.Game, playerID string) engine.Mark {
	for _, side := range []engine.Mark{engine.X, engine.O} {
		if currentHolder(t, game.Player(side).ID) == playerID {
			return side
		}
	}
	return engine.None
}
