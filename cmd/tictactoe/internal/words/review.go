package words

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Verdict is the kind of a mistake. Its value appears in JSON, so it must not change.
type Verdict string

// The verdicts. Those that begin with Likely rest on an estimate.
const (
	LosingMove        Verdict = "LOSING_MOVE"
	AllowedForcedWin  Verdict = "ALLOWED_FORCED_WIN"
	LedToLostPosition Verdict = "LED_TO_LOST_POSITION"
	MissedForcedWin   Verdict = "MISSED_FORCED_WIN"
	LikelyLosingMove  Verdict = "LIKELY_LOSING_MOVE"
	LikelyMistake     Verdict = "LIKELY_MISTAKE"
)

var verdictPhrases = map[Verdict]string{
	LosingMove:        "was the losing move",
	AllowedForcedWin:  "allowed a forced win",
	LedToLostPosition: "led to a lost position",
	MissedForcedWin:   "missed a forced win",
	LikelyLosingMove:  "seems to be the losing move",
	LikelyMistake:     "looks like a mistake",
}

// VerdictOn returns the verdict on the move with the given number if it was a mistake, and "" otherwise.
func VerdictOn(r *play.Replay, number int) Verdict {
	mistake, ok := r.Mistakes[number]
	if !ok {
		return ""
	}
	loses := mistake.After.Winner() == r.Steps[number].LastMove.Mark.Opponent()
	proved := mistake.Before != engine.InProgress
	switch decisive := number == r.LosingMove(); {
	case decisive && loses && proved:
		return LosingMove
	case loses && !proved:
		return AllowedForcedWin
	case decisive:
		return LikelyLosingMove
	case loses:
		return LedToLostPosition
	case mistake.After == engine.Draw && proved:
		return MissedForcedWin
	default:
		return LikelyMistake
	}
}

// Mistake describes the move with the given number if it was a mistake, and returns "" otherwise. Only proved results
// are stated as facts. Estimates use "seems" or "looks".
func Mistake(r *play.Replay, number int, chosen naming.Choice) string {
	mistake, ok := r.Mistakes[number]
	if !ok {
		return ""
	}
	move, cells := r.Steps[number].LastMove, chosen.For(r.Last().Rules)
	verdict := verdictPhrases[VerdictOn(r, number)]
	better := cells.Name(mistake.Better)
	switch {
	case mistake.Better == move.Cell:
		better = "the computer saw nothing better"
	case mistake.Before == engine.Draw:
		better += " would have held the draw"
	case mistake.Before != engine.InProgress:
		better += " would have won"
	default:
		better += " looks better"
	}
	return fmt.Sprintf("Move %d, %v at %s, %s: %s.", number, move.Mark, cells.Name(move.Cell), verdict, better)
}

// Evaluation returns the result of a position if it is proved, and otherwise X's expected share of the points.
func Evaluation(a bot.Analysis) string {
	switch a.Proved {
	case engine.InProgress:
		return fmt.Sprintf("X %.0f%%", 100*a.XShare)
	case engine.Draw:
		return "drawn"
	default:
		return a.Proved.Winner().String() + " wins"
	}
}

// Hint returns a sentence that gives the computer's suggestion for a position.
func Hint(p play.Position, hint play.Hint, chosen naming.Choice) string {
	cells := chosen.For(p.Rules)
	switch {
	case hint.Side != engine.None:
		return fmt.Sprintf("The computer would choose %v.", hint.Side)
	case p.InOpening():
		return "The computer would place " + stones(hint.Stones(p), cells) + "."
	default:
		return "The computer would play " + cells.Name(hint.Cells[0]) + "."
	}
}

// ForcedWin returns a sentence that lists the moves of a forced win. The variation must begin after the given step.
func ForcedWin(step int, variation *play.Replay, chosen naming.Choice) string {
	end := variation.Last()
	var names []string
	for _, move := range end.Moves[step:] {
		names = append(names, chosen.For(end.Rules).Name(move.Cell))
	}
	text := fmt.Sprintf("The forced win after move %d: %s. %s", step, strings.Join(names, " "), variation.Note)
	return strings.TrimSpace(text)
}
