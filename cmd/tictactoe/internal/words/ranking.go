package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/client"
)

// Rating formats a rating in a ladder as a whole number.
func Rating(rating float64) string { return strconv.Itoa(wholeRating(rating)) }

func wholeRating(rating float64) int { return int(math.Round(rating)) }

// ranking returns the standings of a ladder and their legend.
func ranking(t client.Tournament, width int) []string {
	const nameColumn = 1
	rows := [][]string{{"#", "NAME", "RATING ", "GAMES", "W-D-L", ""}}
	for _, s := range t.Standings {
		mark := " " // The space keeps the digits aligned.
		if s.Provisional {
			mark = "?"
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), Entrant(t, s.Player), Rating(s.Rating) + mark, thousands(s.Wins + s.Draws + s.Losses),
			fmt.Sprintf("%d-%d-%d", s.Wins, s.Draws, s.Losses), ladderState(t, s),
		})
	}
	fitNames(rows, nameColumn, width)
	lines := Table("rlrrrl", rows)
	if slices.ContainsFunc(t.Standings, func(s client.Standing) bool { return s.Provisional }) {
		lines = append(lines, "", "? marks a provisional rating, which needs more games.")
	}
	return lines
}

func ladderState(t client.Tournament, s client.Standing) string {
	switch {
	case s.Removed:
		return "removed"
	case s.Withdrawn:
		return "left"
	case t.Over():
		return ""
	case s.GameID != "":
		return "playing"
	case s.PausedForTimeouts:
		return "paused after 3 timeouts"
	case s.Paused:
		return "paused"
	case s.Present:
		return "ready"
	default:
		return "offline"
	}
}
