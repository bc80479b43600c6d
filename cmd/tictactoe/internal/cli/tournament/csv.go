package tournament

import (
	"math"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/spreadsheet"
)

// The web page writes the same two files, in web/src/tournament/csv.ts. Both are tested against testdata/csv.json.

// standingsCSV returns a row for each entrant, followed by a row for each person on the roster who has not joined.
func standingsCSV(t client.Tournament) [][]string {
	rows := [][]string{{
		"rank", "name", "points", "wins", "draws", "losses", "tie_break", "elo", "elo_margin", "withdrawn",
		"status", "timeouts", "illegal_moves", "program_failures", "rulings", "forfeit_wins", "forfeit_losses", "id",
	}}
	places := namedPlaces(t)
	ids := map[string]string{}
	for _, place := range places {
		ids[place.PlayerID] = place.ExternalID
	}
	for _, s := range t.Standings {
		rows = append(rows, standingRow(s, statusInCSV(s), ids[s.Player.ID]))
	}
	for _, place := range places {
		if _, entered := t.Standing(place.PlayerID); !entered {
			absent := client.Standing{Player: client.Player{Name: place.Name}, LossCausesKnown: true}
			rows = append(rows, standingRow(absent, "not entered", place.ExternalID))
		}
	}
	rows = dropUnusedIDColumn(t, rows)
	if play.IsLadder(t) {
		addRatingColumns(t, rows)
	}
	return rows
}

// addRatingColumns extends the rows of a ladder's standings. The cells are empty for people who have not joined.
func addRatingColumns(t client.Tournament, rows [][]string) {
	rows[0] = append(rows[0], "rating", "rating_deviation", "provisional")
	for i, row := range rows[1:] {
		cells := make([]string, 3)
		if i < len(t.Standings) {
			s := t.Standings[i]
			cells = []string{tenths(s.Rating), tenths(s.RatingDeviation), strconv.FormatBool(s.Provisional)}
		}
		rows[i+1] = append(row, cells...)
	}
}

func standingRow(s client.Standing, status, id string) []string {
	var rank, elo, margin, timeouts, illegalMoves, programFailures string
	if s.Rank != 0 {
		rank = strconv.Itoa(s.Rank)
	}
	if s.EloMargin != 0 {
		elo, margin = tenths(s.Elo), tenths(s.EloMargin)
	}
	if s.LossCausesKnown {
		timeouts = strconv.Itoa(s.Timeouts)
		illegalMoves = strconv.Itoa(s.IllegalMoves)
		programFailures = strconv.Itoa(s.ProgramFailures)
	}
	return []string{
		rank, textCell(s.Player.Name), words.Points(s.Points),
		strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses),
		words.Points(s.TieBreak), elo, margin, strconv.FormatBool(s.Withdrawn),
		status, timeouts, illegalMoves, programFailures, strconv.Itoa(s.RulingCount),
		strconv.Itoa(s.ForfeitWins), strconv.Itoa(s.ForfeitLosses), idCell(id),
	}
}

func statusInCSV(s client.Standing) string {
	switch {
	case s.Removed:
		return "removed"
	case s.Withdrawn:
		return "withdrawn"
	case s.Paused:
		return "paused"
	default:
		return "active"
	}
}

// tenths rounds to one decimal place. A half is rounded up, as in JavaScript.
func tenths(n float64) string { return words.Points(math.Floor(n*10+0.5) / 10) }

// codesCSV returns a row for each person on the roster. link is the tournament's link or invitation.
func codesCSV(t client.Tournament, link string) [][]string {
	rows := [][]string{{"name", "code", "link", "personal_link", "id"}}
	for _, place := range namedPlaces(t) {
		rows = append(rows, []string{
			textCell(place.Name), idCell(place.EntryCode), words.Sanitize(link),
			words.Sanitize(personalLink(link, place)), idCell(place.ExternalID),
		})
	}
	return dropUnusedIDColumn(t, rows)
}

// dropUnusedIDColumn removes the last column unless the roster has IDs. Only the organizer receives the roster.
func dropUnusedIDColumn(t client.Tournament, rows [][]string) [][]string {
	if !hasIDs(t.Roster) {
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	return rows
}

func hasIDs(roster []client.Place) bool {
	return slices.ContainsFunc(roster, func(place client.Place) bool { return place.ExternalID != "" })
}

func textCell(text string) string { return spreadsheet.EscapeText(words.Sanitize(text)) }

func idCell(id string) string { return spreadsheet.EscapeID(words.Sanitize(id)) }
