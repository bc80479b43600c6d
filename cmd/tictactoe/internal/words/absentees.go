package words

import (
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/names"
)

// Absentees returns sentences that list the players who have not joined or are not connected. It returns nil if
// everyone is ready for a round to start.
func Absentees(t client.Tournament) (sentences []string) {
	var away []string
	for _, s := range t.Standings {
		if !s.Present && !s.Withdrawn && !s.Paused {
			away = append(away, Entrant(t, s.Player))
		}
	}
	if missing := notJoined(t.Roster); missing != nil && t.Status == client.TournamentOpen {
		if t.Settings.Format == client.Gauntlet && t.Roster[0].PlayerID == "" {
			sentences = append(sentences, "Not joined (the gauntlet cannot start without them): "+missing[0]+".")
			missing = missing[1:]
		}
		if len(missing) > 0 {
			sentences = append(sentences, "Not joined (they can still join late): "+strings.Join(missing, "; ")+".")
		}
	}
	if away != nil {
		sentences = append(sentences, "Not connected (their time will still run): "+strings.Join(away, "; ")+".")
	}
	return sentences
}

// NotJoined returns a sentence that lists the people on a roster who have not joined, or "" if there are none.
func NotJoined(t client.Tournament) string {
	named := slices.DeleteFunc(slices.Clone(t.Roster), func(entry client.Place) bool { return entry.Name == "" })
	missing := notJoined(named)
	if missing == nil {
		return ""
	}
	return "Not joined: " + strings.Join(missing, "; ") + "."
}

// notJoined returns the names on a roster that no player holds. A name that is not unique gets its roster ID.
func notJoined(roster []client.Place) (missing []string) {
	counts := map[string]int{}
	for _, entry := range roster {
		counts[names.ComparisonKey(entry.Name)]++
	}
	for _, entry := range roster {
		switch {
		case entry.PlayerID != "":
		case counts[names.ComparisonKey(entry.Name)] > 1:
			missing = append(missing, withRosterID(Sanitize(entry.Name), entry.ExternalID))
		default:
			missing = append(missing, Sanitize(entry.Name))
		}
	}
	return missing
}
