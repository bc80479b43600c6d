package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

// Standings returns the lines of the standings table and its legend. If width is not zero, names are truncated to fit
// that width.
func Standings(t client.Tournament, width int) []string {
	if len(t.Standings) == 0 {
		return nil
	} else if play.IsLadder(t) {
		return ranking(t, width)
	}
	notes := legend(t)
	var lines []string
	if t.Round == 0 {
		lines = entrantTable(t)
	} else {
		// The Elo differences that Comparisons shows are more useful than ratings relative to the mean.
		rated := len(t.Comparisons) == 0
		lines = resultTable(t, rated, width)
		if rated {
			notes = append(notes, "Elo is relative to the mean of all entrants, with a 95% confidence margin.")
		}
		if t.Settings.Format == client.Gauntlet && t.Settings.SPRT == nil {
			notes = append(notes, "A gauntlet is ranked by score, which is the points per game.")
		}
	}
	if notes != nil {
		lines = append(append(lines, ""), notes...)
	}
	return lines
}

func entrantTable(t client.Tournament) []string {
	rows := [][]string{{"NAME", ""}}
	for _, s := range t.Standings {
		rows = append(rows, []string{Entrant(t, s.Player), remarks(t, s)})
	}
	return Table("ll", rows)
}

func resultTable(t client.Tournament, rated bool, width int) []string {
	const nameColumn, tiebreakColumn, eloColumn = 1, 4, 5
	rows := [][]string{{"#", "NAME", "POINTS", "W-D-L", "TIEBREAK", "", "", ""}}
	if rated {
		rows[0][eloColumn], rows[0][eloColumn+1] = "ELO", "MARGIN"
	}
	for _, s := range t.Standings {
		var elo, margin string
		if rated && s.EloMargin != 0 {
			elo, margin = fmt.Sprintf("%+.0f", s.Elo), fmt.Sprintf("+/-%.0f", s.EloMargin)
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), Entrant(t, s.Player), Points(s.Points),
			fmt.Sprintf("%d-%d-%d", s.Wins, s.Draws, s.Losses), Points(s.TieBreak), elo, margin, remarks(t, s),
		})
	}
	alignments := "rlrrrrll"
	switch {
	case t.Settings.SPRT != nil: // The test decides the result, so there are no ties to break.
		for i, row := range rows {
			rows[i] = slices.Delete(row, tiebreakColumn, tiebreakColumn+1)
		}
		alignments = "rlrrrll"
	case t.Settings.Format == client.Gauntlet:
		rows[0][tiebreakColumn] = "SCORE"
		for i, s := range t.Standings {
			rows[i+1][tiebreakColumn] = scorePercent(s.Wins, s.Draws, s.Losses)
		}
	}
	fitNames(rows, nameColumn, width)
	return Table(alignments, rows)
}

// fitNames truncates the names in one column, so that the table fits a width. A width of 0 means no limit.
func fitNames(rows [][]string, nameColumn, width int) {
	const shortestName = 8
	if width == 0 {
		return
	}
	widths := columnWidths(rows)
	nameWidth := width + widths[nameColumn]
	for _, w := range widths {
		nameWidth -= w + len(columnGap)
	}
	for _, row := range rows {
		row[nameColumn] = ansi.Truncate(row[nameColumn], max(nameWidth, shortestName), "..")
	}
}

// An annotation is a word in the last column of the standings that the legend explains.
type annotation struct {
	word, meaning string
	appliesTo     func(client.Standing) bool
}

func annotations(t client.Tournament) []annotation {
	pause := "the entrant's remaining games wait until they are resumed."
	if t.Settings.Format == client.Swiss {
		pause = "the entrant is not paired, and each missed round scores 0."
	}
	bye := fmt.Sprintf("the points include %s for a round without an opponent.",
		Count(t.Settings.GamesPerPairing, "point"))
	isReduced := func(s client.Standing) bool {
		return byePoints(s) > 0 && byePoints(s) < float64(t.Settings.GamesPerPairing)
	}
	if slices.ContainsFunc(t.Standings, isReduced) {
		bye = "the points include a round without an opponent. The last bye was reduced, as its round was cut short."
	}
	return []annotation{
		{"bye", bye, func(s client.Standing) bool { return byePoints(s) > 0 }},
		{"ruling", "the organizer changed, confirmed or voided the result of a game.", func(s client.Standing) bool {
			return s.RulingCount > 0
		}},
		{"paused", pause, func(s client.Standing) bool { return s.Paused && !s.Withdrawn && !t.Over() }},
		{"withdrawn", "the entrant left the tournament.", func(s client.Standing) bool {
			return s.Withdrawn && !s.Removed
		}},
		{"removed", "the organizer removed the entrant.", func(s client.Standing) bool { return s.Removed }},
	}
}

// byePoints returns the part of an entrant's points that a bye gave them.
func byePoints(s client.Standing) float64 { return s.Points - float64(s.Wins) - float64(s.Draws)/2 }

// legend explains the annotations that appear in the standings.
func legend(t client.Tournament) (lines []string) {
	for _, a := range annotations(t) {
		if slices.ContainsFunc(t.Standings, a.appliesTo) {
			lines = append(lines, a.word+": "+a.meaning)
		}
	}
	return lines
}

// remarks returns an entrant's annotations, followed by what they are doing now.
func remarks(t client.Tournament, s client.Standing) string {
	var parts []string
	for _, a := range annotations(t) {
		if a.appliesTo(s) {
			parts = append(parts, a.word)
		}
	}
	switch {
	case s.Withdrawn, t.Over(), s.Paused && s.GameID == "":
	case !s.Present:
		parts = append(parts, "away")
	case s.GameID != "":
		parts = append(parts, "playing")
	default:
		parts = append(parts, "connected")
	}
	return strings.Join(parts, ", ")
}
