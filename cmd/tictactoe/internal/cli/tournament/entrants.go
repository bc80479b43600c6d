package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/names"
)

// findEntrant returns the player ID of the entrant who has the given name, roster ID or player ID. Only the organizer's
// snapshot of a tournament has the roster IDs.
func findEntrant(t client.Tournament, nameOrID string) (string, error) {
	if _, entered := t.Standing(nameOrID); entered {
		return nameOrID, nil
	}
	matches := matchingEntries(t, nameOrID)
	switch {
	case len(matches) == 0:
		return "", fmt.Errorf("no entrant has the name or ID %q", nameOrID)
	case len(matches) > 1:
		return "", fmt.Errorf("%q matches more than one entrant; use one of these IDs instead:\n  %s",
			nameOrID, strings.Join(choices(matches), "\n  "))
	case matches[0].PlayerID == "":
		return "", fmt.Errorf("%s is on the roster, but has not joined", matches[0].Name)
	default:
		return matches[0].PlayerID, nil
	}
}

// playerArgument returns a value for --player that selects only the given entrant. It prefers their name, and then
// their roster ID, because the user can recognize those.
func playerArgument(t client.Tournament, playerID string) string {
	s, _ := t.Standing(playerID)
	for _, value := range []string{s.Player.Name, words.RosterID(t, playerID)} {
		if found, _ := findEntrant(t, value); found == playerID && value == words.Sanitize(value) {
			return value
		}
	}
	return words.Sanitize(playerID)
}

// matchingEntries returns the entries that have the given name or roster ID. It includes people on the roster who have
// not joined, so that a command that is meant for one of them never applies to an entrant with the same name.
func matchingEntries(t client.Tournament, nameOrID string) []client.Place {
	entries := slices.Clone(t.Roster)
	for _, s := range t.Standings {
		if !slices.ContainsFunc(t.Roster, func(entry client.Place) bool { return entry.PlayerID == s.Player.ID }) {
			entries = append(entries, client.Place{Name: s.Player.Name, PlayerID: s.Player.ID})
		}
	}
	wanted := names.ComparisonKey(strings.TrimPrefix(nameOrID, "[built-in] "))
	return slices.DeleteFunc(entries, func(entry client.Place) bool {
		hasName := entry.Name != "" && names.ComparisonKey(entry.Name) == wanted
		hasID := entry.ExternalID != "" && entry.ExternalID == nameOrID
		return !hasName && !hasID
	})
}

// choices returns a line with the name and the IDs of each entry.
func choices(entries []client.Place) (lines []string) {
	for _, entry := range entries {
		line := entry.Name + ": "
		if entry.ExternalID != "" {
			line += "roster ID " + entry.ExternalID + ", "
		}
		if entry.PlayerID == "" {
			line += "not joined"
		} else {
			line += "player ID " + entry.PlayerID
		}
		lines = append(lines, words.Sanitize(line))
	}
	return lines
}
