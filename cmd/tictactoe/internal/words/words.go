// Package words builds the text that describes games and tournaments to the user. Text that comes from the server is
// sanitized, so every result is safe to print on a terminal.
package words

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/record"
)

// Board describes the board size and the variant, for example "15x15, 5 in a row".
func Board(r client.Rules) string {
	return record.DescribeBoard(engine.Rules{Size: r.Size, WinLength: r.WinLength, Variant: r.Variant})
}

// Rules describes a game's rules, for example "15x15, 5 in a row, 10m+5s, strict". Options that are off are omitted.
func Rules(r client.Rules) string {
	text := Board(r)
	if r.Clock.Initial != 0 {
		text += ", " + TimeControl(r.Clock)
	}
	if r.FairOpening {
		text += ", fair opening"
	}
	if r.OpeningRule == engine.Swap2 {
		text += ", Swap2"
	}
	if r.Strict {
		text += ", strict"
	}
	return text
}

// Heading returns a one-line summary of a game's players and rules.
func Heading(p play.Position) string {
	return fmt.Sprintf("%s against %s: %s.", NameAndSide(p, engine.X), NameAndSide(p, engine.O), Rules(p.Rules))
}

// LastMove returns a sentence such as "ada (X) played b2." It returns "" before the first move. Until the first
// ordinary move of a Swap2 game, it describes the last step.
func LastMove(p play.Position, chosen naming.Choice) string {
	cell := chosen.For(p.Rules).Name(p.LastMove.Cell)
	switch step := lastStep(p, chosen); {
	case p.MoveCount == 0:
		return ""
	case step != "":
		return step
	case p.MoveCount == p.OpeningMoveCount:
		return fmt.Sprintf("The opening ends with %v at %s.", p.LastMove.Mark, cell)
	case p.MoveCount < p.OpeningMoveCount:
		return fmt.Sprintf("Opening move: %v at %s.", p.LastMove.Mark, cell)
	case p.DrawOffer != engine.None:
		return fmt.Sprintf("%s played %s and offered a draw.", subject(p, p.LastMove.Mark), cell)
	default:
		return fmt.Sprintf("%s played %s.", subject(p, p.LastMove.Mark), cell)
	}
}

// MoveSince is like LastMove, but also says if the move declined a draw that was on offer in the position before.
func MoveSince(before, p play.Position, chosen naming.Choice) string {
	declined := before.DrawOffer != engine.None && p.MoveCount == before.MoveCount+1
	if !declined || p.DrawOffer != engine.None || p.Over() {
		return LastMove(p, chosen)
	}
	cell := chosen.For(p.Rules).Name(p.LastMove.Cell)
	return fmt.Sprintf("%s played %s and declined the draw.", subject(p, p.LastMove.Mark), cell)
}

// DrawStillOffered follows the error for a rejected move that would have offered a draw.
const DrawStillOffered = "Your next move still offers a draw."

// TakenBack returns a sentence that says which moves an undo removed.
func TakenBack(before, after play.Position) string {
	switch {
	case after.Swap2.Step == engine.PlaceThree:
		return "All the stones were taken back."
	case after.Swap2.InProgress() && before.MoveCount == after.MoveCount:
		return "The choice of side was taken back."
	case after.Swap2.InProgress():
		return fmt.Sprintf("Everything after the first %d stones was taken back.", after.MoveCount)
	case before.MoveCount == after.MoveCount+1:
		return fmt.Sprintf("Move %d was taken back.", before.MoveCount)
	default:
		return fmt.Sprintf("Moves %d and %d were taken back.", after.MoveCount+1, before.MoveCount)
	}
}

// Moves returns a numbered list of all moves, on one line.
func Moves(p play.Position, chosen naming.Choice) string {
	if len(p.Moves) == 0 {
		return "There are no moves yet."
	}
	moves := make([]string, len(p.Moves))
	for i, move := range p.Moves {
		moves[i] = fmt.Sprintf("%d. %s", i+1, chosen.For(p.Rules).Name(move.Cell))
	}
	return strings.Join(moves, "  ")
}

// subject returns the name to use for a side at the start of a sentence. The user's own side is "You".
func subject(p play.Position, side engine.Mark) string {
	if side == p.Side {
		return fmt.Sprintf("You (%s)", Role(p, side))
	}
	return NameAndSide(p, side)
}

// State returns a sentence that says whose turn it is, what the game is waiting for, or how it ended.
func State(p play.Position, chosen naming.Choice) string {
	cells := chosen.For(p.Rules)
	switch {
	case p.Waiting() && p.SeatReserved:
		return "Waiting for the opponent to accept the rematch."
	case p.Waiting():
		return "Waiting for an opponent."
	case p.InOpening():
		return stepState(p)
	case !p.Over() && p.Turn == p.Side:
		return fmt.Sprintf("Your move (%v).", p.Turn)
	case !p.Over():
		return NameAndSide(p, p.Turn) + " to move."
	case p.Cancelled() && p.Ending == client.ByTimeout:
		return "Canceled: time ran out before both players had moved."
	case p.Ending == client.ByCallingOff:
		return "Canceled because the tournament was canceled."
	case p.Cancelled():
		return "Canceled before the game started."
	case p.Status == client.StatusDraw && p.Ending == client.ByFullBoard && p.MoveCount < p.Rules.Size*p.Rules.Size:
		return "Draw: X has only forbidden cells left."
	case p.Status == client.StatusDraw && p.Ending == client.ByFullBoard:
		return "Draw: the board is full."
	case p.Status == client.StatusDraw && p.Ending == client.ByAgreement:
		return "Draw by agreement."
	case p.Status == client.StatusDraw:
		return "Draw."
	}
	won, loser := subject(p, p.Winner)+" won", TheRole(p, p.Winner.Opponent())
	switch line := p.WinningLine; {
	case len(line) > 0:
		return fmt.Sprintf("%s with the line from %s to %s.", won, cells.Name(line[0]), cells.Name(line[len(line)-1]))
	case p.Ending == client.ByResignation:
		return fmt.Sprintf("%s: %s resigned.", won, loser)
	case p.Ending == client.ByProgramFailure:
		return fmt.Sprintf("%s: %s's program failed.", won, loser)
	case p.Ending == client.ByTimeout:
		return fmt.Sprintf("%s: %s ran out of time.", won, loser)
	case p.Ending == client.ByWithdrawal:
		return fmt.Sprintf("%s: %s left the tournament or was removed from it.", won, loser)
	case p.Ending == client.ByIllegalMove && p.IllegalMove.Mark != engine.None:
		return fmt.Sprintf("%s: %s made the illegal move %s.", won, loser, cells.Name(p.IllegalMove.Cell))
	case p.Ending == client.ByIllegalMove: // A record does not always name the cell.
		return fmt.Sprintf("%s: %s made an illegal move.", won, loser)
	default:
		return won + "."
	}
}

// leadingWord matches the start of a message that begins with a word, as opposed to a cell such as b2.
var leadingWord = regexp.MustCompile(`^[a-z]+[ ,]`)

// ErrorSentence returns an error's message as a sanitized sentence. A cell's name at its start stays in lower case.
func ErrorSentence(err error) string {
	text := Sanitize(err.Error())
	if leadingWord.MatchString(text) {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}

// ResumeAdvice returns instructions for resuming a game. It returns "" if the game is over or cannot be resumed.
func ResumeAdvice(options play.Options, p play.Position) string {
	if options.ResumeCommand == nil || p.ID == "" || p.Over() {
		return ""
	}
	return "The game is not over. To resume it, run:\n  " + Sanitize(options.ResumeCommand(p.ID))
}

// Saved returns a message that confirms a save and gives the command that opens the file.
func Saved(options play.Options, file string, over bool) string {
	return "The game is saved. To open it again, run:\n  " + Sanitize(options.OpenCommand(file, over))
}
