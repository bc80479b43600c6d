package words

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
)

// Count returns a number with a singular or plural noun: "1 game" or "2 games".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}

// Format returns the name of a tournament's format, such as "round robin" or "4-round Swiss".
func Format(s client.TournamentSettings) string {
	if s.Format == client.Swiss {
		return fmt.Sprintf("%d-round Swiss", s.Rounds)
	}
	return "round robin"
}

// Tournament returns a one-line summary of a tournament's name, format and rules.
func Tournament(t client.Tournament) string {
	s := t.Settings
	return fmt.Sprintf("%s: %s, %s per pairing, %s.",
		Sanitize(t.Name), Format(s), Count(s.GamesPerPairing, "game"), Rules(s.Rules))
}

// Progress returns a one-line summary of a tournament's status and progress.
func Progress(t client.Tournament) string {
	games := fmt.Sprintf("%d of %s", t.FinishedGameCount, Count(t.GameCount, "game"))
	switch {
	case t.Status == client.TournamentOpen:
		present := 0
		for _, s := range t.Standings {
			if s.Present {
				present++
			}
		}
		entered := strconv.Itoa(len(t.Standings))
		if len(t.Roster) > 0 {
			entered += " of " + strconv.Itoa(len(t.Roster)+len(t.Settings.Computers))
		}
		return fmt.Sprintf("Open for entries: %s joined, %d connected.", entered, present)
	case t.Status == client.TournamentFinished:
		return fmt.Sprintf("Finished after %s.", Count(t.FinishedGameCount, "game"))
	case t.Status == client.TournamentCancelled:
		return fmt.Sprintf("Canceled after %s.", games)
	case AwaitsRound(t):
		return fmt.Sprintf("Round %d is over: %s played. The organizer starts the next round.", t.Round, games)
	case t.Settings.Format == client.RoundRobin && !t.Settings.ManualRounds: // Rounds overlap, so none is named.
		return fmt.Sprintf("Running: %s played.", games)
	default:
		return fmt.Sprintf("Round %d: %s played.", t.Round, games)
	}
}

// AwaitsRound reports whether a running tournament is paused until its organizer starts the next round.
func AwaitsRound(t client.Tournament) bool {
	for _, s := range t.Standings {
		if s.GameID != "" {
			return false
		}
	}
	return t.Status == client.TournamentRunning && t.Settings.ManualRounds
}

// Points formats a score without trailing zeros: "3" or "2.5".
func Points(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// Standings returns the lines of the standings table. If width is not zero, names are truncated to fit that width.
func Standings(t client.Tournament, width int) []string {
	if len(t.Standings) == 0 {
		return nil
	} else if t.Round == 0 {
		rows := [][]string{{"NAME", ""}}
		for _, s := range t.Standings {
			rows = append(rows, []string{Player(s.Player), entrantStatus(t, s)})
		}
		return Table("ll", rows)
	}
	const alignments, nameColumn, eloColumn, shortestName = "rlrrrrll", 1, 5, 8
	// With only two entrants, each rating is half of the Elo difference, so Comparison shows that difference instead.
	rated := len(t.Comparisons) == 0
	rows := [][]string{{"#", "NAME", "POINTS", "W-D-L", "TIEBREAK", "", "", ""}}
	if rated {
		rows[0][eloColumn], rows[0][eloColumn+1] = "ELO", "MARGIN"
	}
	for _, s := range t.Standings {
		var elo, margin string
		if rated && s.EloMargin != 0 {
			elo, margin = fmt.Sprintf("%+.0f", s.Elo), fmt.Sprintf("+/-%.0f", s.EloMargin)
		}
		remarks := entrantStatus(t, s)
		if s.Points > float64(s.Wins)+float64(s.Draws)/2 {
			remarks = strings.TrimSuffix("had a bye, "+remarks, ", ")
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), Player(s.Player), Points(s.Points),
			fmt.Sprintf("%d-%d-%d", s.Wins, s.Draws, s.Losses), Points(s.TieBreak), elo, margin, remarks,
		})
	}
	if widths := columnWidths(rows); width != 0 {
		nameWidth := width + widths[nameColumn]
		for _, w := range widths {
			nameWidth -= w + len(columnGap)
		}
		for _, row := range rows {
			row[nameColumn] = ansi.Truncate(row[nameColumn], max(nameWidth, shortestName), "..")
		}
	}
	lines := Table(alignments, rows)
	if rated {
		lines = append(lines, "", "Elo is relative to the mean of all entrants, with a 95% confidence margin.")
	}
	return lines
}

// Absentees returns sentences that list the players who have not joined or are not connected. It returns nil if
// everyone is ready for a round to start.
func Absentees(t client.Tournament) (sentences []string) {
	var away, missing []string
	for _, s := range t.Standings {
		if !s.Present && !s.Withdrawn {
			away = append(away, Player(s.Player))
		}
	}
	for _, entry := range t.Roster {
		if entry.PlayerID == "" && t.Status == client.TournamentOpen {
			missing = append(missing, Sanitize(entry.Name))
		}
	}
	if missing != nil {
		sentences = append(sentences,
			"Not joined (left out if the tournament starts now): "+strings.Join(missing, "; ")+".")
	}
	if away != nil {
		sentences = append(sentences, "Not connected (their time will still run): "+strings.Join(away, "; ")+".")
	}
	return sentences
}

func entrantStatus(t client.Tournament, s client.Standing) string {
	switch {
	case s.Withdrawn:
		return "withdrawn"
	case t.Over():
		return ""
	case !s.Present:
		return "away"
	case s.GameID != "":
		return "playing"
	default:
		return "connected"
	}
}

// Joined returns the message that confirms that a player has joined a tournament, and under which name.
func Joined(t client.Tournament, playerID string) string {
	s, _ := t.Standing(playerID)
	text := fmt.Sprintf("%s\nYou have joined as %s.", Tournament(t), Player(s.Player))
	if t.Status == client.TournamentOpen {
		text += " Games begin when the organizer starts the tournament."
	}
	return text
}

// Rank returns a message with the tournament's progress and a player's rank, or with the reason why the player is
// no longer taking part.
func Rank(t client.Tournament, playerID string) string {
	s, entered := t.Standing(playerID)
	switch {
	case !entered:
		return "You are no longer in this tournament: " +
			"you left, you were removed, or your entry code was used on another device."
	case s.Withdrawn:
		return "You are no longer playing in this tournament."
	case t.Round == 0:
		return Progress(t)
	default:
		return fmt.Sprintf("%s You are ranked %d of %d, with a score of %s from %s.",
			Progress(t), s.Rank, len(t.Standings), Points(s.Points), Count(s.Wins+s.Draws+s.Losses, "game"))
	}
}
