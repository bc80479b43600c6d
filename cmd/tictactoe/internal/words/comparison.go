package words

import (
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/client"
)

// Comparison returns the lines that describe the head-to-head result of two entrants.
func Comparison(t client.Tournament, c client.Comparison) []string {
	player, _ := t.Standing(c.PlayerID)
	opponent, _ := t.Standing(c.OpponentID)
	n := c.PairCounts
	lines := []string{
		fmt.Sprintf("%s against %s: %d won, %d drawn, %d lost.",
			Entrant(t, player.Player), Entrant(t, opponent.Player), c.Wins, c.Draws, c.Losses),
		fmt.Sprintf("Pairs of games: %d scored 0, %d scored 0.5, %d scored 1, %d scored 1.5, %d scored 2.",
			n[0], n[1], n[2], n[3], n[4]),
	}
	if !c.Estimated {
		verdict := "Elo difference: no estimate yet."
		if t.Over() {
			verdict = "Elo difference: no estimate."
		}
		return append(lines, verdict+" There are too few pairs, or their results are too one-sided or identical.")
	}
	return append(lines,
		fmt.Sprintf("Elo difference: %+d +/-%.0f, with 95%% confidence.", int(math.Round(c.Elo)), c.EloMargin),
		fmt.Sprintf("Likelihood of superiority: %.1f%%.", 100*c.LOS))
}
