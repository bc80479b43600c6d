// Package words says in sentences what happens in a game. All that it returns
// is safe to send to a terminal, whatever the server said.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

// Name returns who plays a side.
func Name(p play.Position, side engine.Mark) string {
	if player := p.Player(side); p.ID == "" && player.Computer != 0 { // Offline, nobody could pass for it.
		return player.Name
	}
	return Player(p.Player(side))
}

// Player returns what to call a player. Only what is not a person begins with a
// bracket, since a name that begins with any sign is put in quotes.
func Player(p client.Player) string {
	name := ansi.Truncate(Clean(p.Name), 32, "..")
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case p.ID == "":
		return "[nobody yet]"
	case p.Computer != 0:
		return "[built-in] " + name
	case name == "":
		return "[deleted player]"
	case names.Visible(first) && unicode.In(first, unicode.Letter, unicode.Digit):
		return name
	default:
		return `"` + name + `"`
	}
}

// Introduce returns a player's name and id.
func Introduce(p client.Player) string { return fmt.Sprintf("%s (id %s)", Player(p), Clean(p.ID)) }

// DeletionWarning comes before a question about deleting a player.
const DeletionWarning = "The player's unfinished games will be resigned, and their name will be erased from all games. This cannot be undone."

// Who returns who plays a side, and the side: "ada (X)".
func Who(p play.Position, side engine.Mark) string {
	return fmt.Sprintf("%s (%v)", Name(p, side), side)
}

// Board returns "15x15, 5 in a row", or the like for another variant.
func Board(r client.Rules) string {
	return record.Board(engine.Rules{Size: r.Size, WinLength: r.WinLength, Variant: r.Variant})
}

// Rules returns "15x15, 5 in a row, 10m+5s, strict", or as much of that as holds.
func Rules(r client.Rules) string {
	text := Board(r)
	if r.Clock.Initial != 0 {
		text += ", " + TimeControl(r.Clock)
	}
	if r.FairOpening {
		text += ", fair opening"
	}
	if r.Strict {
		text += ", strict"
	}
	return text
}

// Heading introduces a game.
func Heading(p play.Position) string {
	return fmt.Sprintf("%s against %s: %s.", Who(p, engine.X), Who(p, engine.O), Rules(p.Rules))
}

// LastMove returns "ada (X) played b2.", or nothing before the first move.
func LastMove(p play.Position, style notation.Style) string {
	cell := style.On(p.Rules.Size).Name(p.LastMove.Cell)
	switch {
	case p.MoveCount == 0:
		return ""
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

// TakenBack says what an undo has done.
func TakenBack(before, after play.Position) string {
	if before.MoveCount == after.MoveCount+1 {
		return fmt.Sprintf("Move %d was taken back.", before.MoveCount)
	}
	return fmt.Sprintf("Moves %d and %d were taken back.", after.MoveCount+1, before.MoveCount)
}

// Moves lists all the moves, with their numbers.
func Moves(p play.Position, style notation.Style) string {
	if len(p.Moves) == 0 {
		return "There are no moves yet."
	}
	moves := make([]string, len(p.Moves))
	for i, move := range p.Moves {
		moves[i] = fmt.Sprintf("%d. %s", i+1, style.On(p.Rules.Size).Name(move.Cell))
	}
	return strings.Join(moves, "  ")
}

// subject names a side at the start of a sentence.
func subject(p play.Position, side engine.Mark) string {
	if side == p.Side {
		return fmt.Sprintf("You (%v)", side)
	}
	return Who(p, side)
}

// State says whose turn it is, or how the game ended.
func State(p play.Position, style notation.Style) string {
	cells := style.On(p.Rules.Size)
	switch {
	case p.Waiting() && p.SeatReserved:
		return "Waiting for the opponent to accept the rematch."
	case p.Waiting():
		return "Waiting for an opponent."
	case !p.Over() && p.Turn == p.Side:
		return fmt.Sprintf("Your move (%v).", p.Turn)
	case !p.Over():
		return Who(p, p.Turn) + " to move."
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
	won := subject(p, p.Winner) + " won"
	switch line := p.WinningLine; {
	case len(line) > 0:
		return fmt.Sprintf("%s with the line from %s to %s.", won, cells.Name(line[0]), cells.Name(line[len(line)-1]))
	case p.Ending == client.ByResignation:
		return fmt.Sprintf("%s: %v resigned.", won, p.Winner.Opponent())
	case p.Ending == client.ByProgramFailure:
		return fmt.Sprintf("%s: %v's program failed.", won, p.Winner.Opponent())
	case p.Ending == client.ByTimeout:
		return fmt.Sprintf("%s: %v ran out of time.", won, p.Winner.Opponent())
	case p.Ending == client.ByWithdrawal:
		return fmt.Sprintf("%s: %v withdrew from the tournament.", won, p.Winner.Opponent())
	case p.Ending == client.ByIllegalMove && p.IllegalMove.Mark != engine.None:
		return fmt.Sprintf("%s: %v made the illegal move %s.", won, p.IllegalMove.Mark, cells.Name(p.IllegalMove.Cell))
	default:
		return won + "."
	}
}

// Refusal explains why something was not done.
func Refusal(err error) string { return Clean(err.Error()) + "." }

// Farewell says how to come back to a game, or nothing if there is no call to.
func Farewell(options play.Options, p play.Position) string {
	if options.Resume == nil || p.ID == "" || p.Over() {
		return ""
	}
	return "The game is not over. To resume it, run:\n  " + Clean(options.Resume(p.ID))
}

// Saved says where a game has been saved, and how to come back to it.
func Saved(options play.Options, file string, over bool) string {
	return "The game is saved. To open it again, run:\n  " + Clean(options.OpenFile(file, over))
}
