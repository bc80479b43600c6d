package words

import (
	"fmt"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/client"
)

// The web page uses the same sentences, in web/src/tournament/sprtWords.ts.

// testOf returns the comparison that holds the state of an SPRT. A tournament has none until both entrants have
// joined, or if it comes from a list.
func testOf(t client.Tournament) (c client.Comparison, found bool) {
	if t.Settings.SPRT == nil || len(t.Comparisons) == 0 {
		return client.Comparison{}, false
	}
	return t.Comparisons[0], true
}

// TestProgress describes a running SPRT in one line of less than 80 columns. It has a gauge of the LLR between its
// bounds, and the games that the test has counted.
func TestProgress(t client.Tournament) string {
	c, found := testOf(t)
	if !found {
		return ""
	}
	const last = 14
	position := func(ratio float64) int {
		share := (ratio - c.LLRLowerBound) / (c.LLRUpperBound - c.LLRLowerBound)
		return int(math.Round(last * min(max(share, 0), 1)))
	}
	gauge := []byte(strings.Repeat("-", last+1))
	gauge[position(0)] = '|'
	gauge[position(c.LLR)] = '#'
	return fmt.Sprintf("H0 [%s] H1  LLR %s (%s, %s), %s",
		gauge, llr(c.LLR), llr(c.LLRLowerBound), llr(c.LLRUpperBound), Count(c.Wins+c.Draws+c.Losses, "game"))
}

// llr formats a log-likelihood ratio. It never returns a negative zero.
func llr(ratio float64) string { return fmt.Sprintf("%.2f", float64(int(math.Round(100*ratio)))/100) }

// hypothesis formats a difference in normalized Elo: "0", "+5" or "-1.75".
func hypothesis(elo float64) string {
	if elo > 0 {
		return "+" + Points(elo)
	}
	return Points(elo)
}

// testOutcome says how an SPRT ended, to complete the status line. It returns "" if t does not show that.
func testOutcome(t client.Tournament) string {
	c, found := testOf(t)
	switch {
	case c.Decision == client.SPRTAcceptedH0:
		return "the SPRT accepted H0"
	case c.Decision == client.SPRTAcceptedH1:
		return "the SPRT accepted H1"
	case t.EarlyFinish == client.FinishedBySPRT:
		return "the SPRT reached a decision"
	case found && t.EarlyFinish == 0:
		return "the SPRT reached no decision"
	default:
		return ""
	}
}

// testState returns the hypotheses, the LLR and the decision.
func testState(t client.Tournament, c client.Comparison) []string {
	test := t.Settings.SPRT
	headline, explanation := verdict(t, c)
	return []string{
		fmt.Sprintf("Hypotheses: the difference is %s (H0) or %s (H1) normalized Elo. Alpha is %s, and beta is %s.",
			hypothesis(test.Elo0), hypothesis(test.Elo1), Points(test.Alpha), Points(test.Beta)),
		fmt.Sprintf("Log-likelihood ratio (LLR): %s. The test accepts H0 at %s, and H1 at %s.",
			llr(c.LLR), llr(c.LLRLowerBound), llr(c.LLRUpperBound)),
		headline + ".", explanation,
	}
}

// verdict returns the decision, or the reason why there is none, and what that means.
func verdict(t client.Tournament, c client.Comparison) (headline, explanation string) {
	const meaning = "The results favor a difference of %s over %s normalized Elo. " +
		"The true difference can still be %s than %[1]s."
	player := entrantWithID(t, c.PlayerID)
	elo0, elo1 := hypothesis(t.Settings.SPRT.Elo0), hypothesis(t.Settings.SPRT.Elo1)
	switch {
	case c.Decision == client.SPRTAcceptedH1:
		return "H1 accepted: " + player + " passed the test", fmt.Sprintf(meaning, elo1, elo0, "less")
	case c.Decision == client.SPRTAcceptedH0:
		return "H0 accepted: " + player + " did not pass the test", fmt.Sprintf(meaning, elo0, elo1, "more")
	case !t.Over():
		return "No decision yet", "The test decides when the LLR reaches one of its bounds."
	default:
		return "No decision: " + whyUndecided(t),
			"Neither hypothesis was accepted. This does not show that the entrants are equally strong."
	}
}

func whyUndecided(t client.Tournament) string {
	switch {
	case t.Status == client.TournamentCancelled:
		return "the test was canceled"
	case t.EarlyFinish == client.FinishedByOrganizer:
		return "the organizer ended the test"
	case t.ForfeitedGameCount > 0:
		return "an entrant left"
	default:
		return "the test reached its limit of " + Count(t.Settings.GamesPerPairing, "game")
	}
}

// testCaveats says how the figures of an SPRT's comparison can mislead.
func testCaveats(t client.Tournament, c client.Comparison) (lines []string) {
	if c.Estimated && c.Decision != client.SPRTUndecided {
		lines = append(lines, "These estimates are biased, because the test stopped as soon as it reached a bound.")
	}
	s, _ := t.Standing(c.PlayerID)
	uncounted := s.Wins + s.Draws + s.Losses - s.ForfeitWins - s.ForfeitLosses - (c.Wins + c.Draws + c.Losses)
	switch {
	case !t.Over():
		lines = append(lines, "The test counts complete pairs in order, so the standings can be ahead of it.")
	case uncounted > 0:
		lines = append(lines,
			fmt.Sprintf("The standings include %s that the test did not count.", Count(uncounted, "game")))
	}
	return lines
}
