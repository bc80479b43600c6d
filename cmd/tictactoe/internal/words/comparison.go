package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/client"
)

// Comparisons returns the lines that describe a tournament's head-to-head results, or nil if it has none. If width is
// not zero, the names in a gauntlet's table are shortened to fit that width.
func Comparisons(t client.Tournament, width int) []string {
	switch {
	case t.Round == 0, len(t.Comparisons) == 0:
		return nil
	case len(t.Comparisons) == 1:
		return headToHead(t, t.Comparisons[0])
	default:
		return opponentTable(t, width)
	}
}

// headToHead returns the lines that describe the head-to-head result of two entrants. With an SPRT, they end with the
// state of the test.
func headToHead(t client.Tournament, c client.Comparison) []string {
	result := fmt.Sprintf("%s against %s: %d won, %d drawn, %d lost.",
		entrantWithID(t, c.PlayerID), entrantWithID(t, c.OpponentID), c.Wins, c.Draws, c.Losses)
	lines := slices.Concat([]string{result}, pairTable(c), estimates(t, c))
	if t.Settings.SPRT == nil {
		return lines
	}
	return slices.Concat(lines, testCaveats(t, c), []string{""}, testState(t, c))
}

func entrantWithID(t client.Tournament, playerID string) string {
	s, _ := t.Standing(playerID)
	return Entrant(t, s.Player)
}

// pairTable shows the pentanomial counts. Ptnml(0-2) is their name in fastchess and fishtest.
func pairTable(c client.Comparison) []string {
	points, counts := []string{"Points from a pair of games:"}, []string{"Number of pairs, Ptnml(0-2):"}
	for halfPoints, count := range c.PairCounts {
		points = append(points, Points(float64(halfPoints)/2))
		counts = append(counts, strconv.Itoa(count))
	}
	return Table("lrrrrr", [][]string{points, counts})
}

func estimates(t client.Tournament, c client.Comparison) []string {
	if !c.Estimated {
		verdict := "Elo difference: no estimate yet."
		if t.Over() {
			verdict = "Elo difference: no estimate."
		}
		return []string{verdict + " There are too few pairs, or their results are too one-sided or identical."}
	}
	elo := eloWithMargin(c.Elo, c.EloMargin)
	if t.Settings.SPRT != nil {
		elo += fmt.Sprintf(" (normalized: %s)", eloWithMargin(c.NormalizedElo, c.NormalizedEloMargin))
	}
	return []string{
		fmt.Sprintf("Elo difference: %s, with 95%% confidence.", elo),
		fmt.Sprintf("Likelihood of superiority: %s.", percent(c.LOS)),
	}
}

func eloWithMargin(elo, margin float64) string {
	return fmt.Sprintf("%+d +/-%.0f", int(math.Round(elo)), margin)
}

// opponentTable shows the results of a gauntlet's first entrant against each opponent.
func opponentTable(t client.Tournament, width int) []string {
	rows := [][]string{{"OPPONENT", "W-D-L", "SCORE", "ELO DIFFERENCE", "LOS"}}
	for _, c := range t.Comparisons {
		elo, los := "no estimate", "-"
		if c.Estimated {
			elo, los = eloWithMargin(c.Elo, c.EloMargin), percent(c.LOS)
		}
		rows = append(rows, []string{
			entrantWithID(t, c.OpponentID), fmt.Sprintf("%d-%d-%d", c.Wins, c.Draws, c.Losses),
			scorePercent(c.Wins, c.Draws, c.Losses), elo, los,
		})
	}
	fitNames(rows, 0, width)
	note := "Elo margins are for 95% confidence. LOS is the likelihood of superiority."
	if t.ForfeitedGameCount > 0 {
		note += " Forfeits are not counted."
	}
	title := entrantWithID(t, t.Comparisons[0].PlayerID) + " against each opponent:"
	return slices.Concat([]string{title}, Table("lrrrr", rows), []string{"", note})
}
