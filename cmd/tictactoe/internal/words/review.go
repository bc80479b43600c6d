package words

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// Slip comments on the move with a number, or returns nothing if it was sound. It is sure only of what is proved.
func Slip(r *play.Replay, number int, style notation.Style) string {
	slip, ok := r.Slips[number]
	if !ok {
		return ""
	}
	move, cells := r.Steps[number].LastMove, style.On(r.Last().Rules.Size)
	loses, proved := slip.After.Winner() == move.Mark.Opponent(), slip.Before != engine.InProgress
	var did string
	switch decisive := number == r.Decisive(); {
	case decisive && loses && proved:
		did = "was the losing move"
	case loses && !proved:
		did = "allowed a forced win"
	case decisive:
		did = "seems to be the losing move"
	case loses:
		did = "led to a lost position"
	case slip.After == engine.Draw && proved:
		did = "missed a forced win"
	default:
		did = "looks like a mistake"
	}
	better := cells.Name(slip.Better)
	switch {
	case slip.Better == move.Cell:
		better = "the computer saw nothing better"
	case slip.Before == engine.Draw:
		better += " would have held the draw"
	case proved:
		better += " would have won"
	default:
		better += " looks better"
	}
	return fmt.Sprintf("Move %d, %v at %s, %s: %s.", number, move.Mark, cells.Name(move.Cell), did, better)
}

// Outlook returns what is proved of a position, or else X's expected share of the points.
func Outlook(a bot.Analysis) string {
	switch a.Proved {
	case engine.InProgress:
		return fmt.Sprintf("X %.0f%%", 100*a.XShare)
	case engine.Draw:
		return "drawn"
	default:
		return a.Proved.Winner().String() + " wins"
	}
}

// Hint tells the computer's choice.
func Hint(cell engine.Cell, cells notation.Notation) string {
	return "The computer would play " + cells.Name(cell) + "."
}

// ForcedWin returns the moves by which a side wins after a step, up to the end of a variation that begins there.
func ForcedWin(step int, variation *play.Replay, style notation.Style) string {
	end := variation.Last()
	var names []string
	for _, move := range end.Moves[step:] {
		names = append(names, style.On(end.Rules.Size).Name(move.Cell))
	}
	return strings.TrimSpace(fmt.Sprintf("The forced win after move %d: %s. %s", step, strings.Join(names, " "), variation.Note))
}
