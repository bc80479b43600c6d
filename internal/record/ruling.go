package record

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A file with a ruling has the ruling in its usual result field, so that other programs count the game as the standings
// do. The reason is then rulingReason, and the result as played is in an extra field.

const rulingReason = "RULING"

// counted returns the outcome that counts in the standings.
func (g Game) counted() match.Outcome {
	if g.Ruling != match.Undecided {
		return g.Ruling
	}
	return g.Result.Outcome
}

// countedReason returns the name of the reason for the outcome that counts.
func (g Game) countedReason() string {
	if g.Ruling != match.Undecided {
		return rulingReason
	}
	return reasons[g.Result.Reason]
}

// played returns the names of the outcome and the reason that a ruling replaced. Both are empty without a ruling.
func (g Game) played() (outcome, reason string) {
	if g.Ruling == match.Undecided {
		return "", ""
	}
	return outcomes[g.Result.Outcome], reasons[g.Result.Reason]
}

// restorePlayed is the inverse of played. It makes the result that was read from a file the game's ruling, and sets the
// result as played.
func (g *Game) restorePlayed(outcome, reason string) error {
	played, known := keyOf(outcomes, strings.ToUpper(strings.TrimSpace(outcome)))
	if !known {
		return fmt.Errorf("the result as played must be X, O, DRAW or CANCELLED, not %.20q", outcome)
	}
	g.Ruling = g.Result.Outcome
	g.Result.Outcome = played
	g.Result.Reason, _ = keyOf(reasons, strings.ToUpper(strings.TrimSpace(reason)))
	return nil
}
