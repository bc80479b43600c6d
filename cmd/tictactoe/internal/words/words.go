// Package words says in sentences what happens in a game. All that it returns
// is safe to send to a terminal, whatever the server said.
package words

import (
	"fmt"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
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

// Who returns who plays a side, and the side: "ada (X)".
func Who(p play.Position, side engine.Mark) string {
	return fmt.Sprintf("%s (%v)", Name(p, side), side)
}

// Rules returns "15x15, 5 in a row".
func Rules(r client.Rules) string {
	return fmt.Sprintf("%dx%[1]d, %d in a row", r.Size, r.WinLength)
}

// Heading introduces a game.
func Heading(p play.Position) string {
	return fmt.Sprintf("%s against %s: %s.", Who(p, engine.X), Who(p, engine.O), Rules(p.Rules))
}

// LastMove returns "ada (X) played b2.", or nothing before the first move.
func LastMove(p play.Position) string {
	if p.MoveCount == 0 {
		return ""
	}
	return fmt.Sprintf("%s played %v.", subject(p, p.LastMove.Mark), p.LastMove.Cell)
}

// subject names a side at the start of a sentence.
func subject(p play.Position, side engine.Mark) string {
	if side == p.Side {
		return fmt.Sprintf("You (%v)", side)
	}
	return Who(p, side)
}

// State says whose turn it is, or how the game ended.
func State(p play.Position) string {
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
		return "Cancelled: time ran out before both sides had moved."
	case p.Cancelled():
		return "Cancelled before it began."
	case p.Status == client.StatusDraw && p.Ending == client.ByFullBoard:
		return "Draw: the board is full."
	case p.Status == client.StatusDraw:
		return "Draw."
	}
	won := subject(p, p.Winner) + " won"
	switch line := p.WinningLine; {
	case len(line) > 0:
		return fmt.Sprintf("%s with the line from %v to %v.", won, line[0], line[len(line)-1])
	case p.Ending == client.ByResignation:
		return fmt.Sprintf("%s: %v resigned.", won, p.Winner.Opponent())
	case p.Ending == client.ByTimeout:
		return fmt.Sprintf("%s: %v ran out of time.", won, p.Winner.Opponent())
	default:
		return won + "."
	}
}

// Clock returns the time left as "4:05 left", or nothing while an hour or more is.
func Clock(p play.Position, server *play.Connection) string {
	if server == nil || p.Deadline.IsZero() {
		return ""
	}
	left := max(0, server.Client.Deadline(p.Game).Sub(server.Client.ServerTime())).Round(time.Second)
	if left >= time.Hour {
		return ""
	}
	return fmt.Sprintf("%d:%02d left", left/time.Minute, left%time.Minute/time.Second)
}

// Slip comments on the move with a number, or returns nothing if it was sound.
func Slip(r *play.Record, number int) string {
	slip, ok := r.Slips[number]
	if !ok {
		return ""
	}
	did := "let a win slip"
	if number == r.Decisive() {
		did = "threw the game away"
	} else if slip.Loses {
		did = "could have lost"
	}
	better := "held the draw"
	if slip.CouldWin {
		better = "won"
	}
	move := r.Steps[number].LastMove
	return fmt.Sprintf("Move %d, %v at %v, %s: %v would have %s.", number, move.Mark, move.Cell, did, slip.Better, better)
}

// Refusal explains why something was not done.
func Refusal(err error) string { return Clean(err.Error()) + "." }

// Farewell says how to come back to a game, or nothing if there is no call to.
func Farewell(options play.Options, p play.Position) string {
	if options.Resume == nil || p.ID == "" || p.Over() {
		return ""
	}
	return "The game is still open. To come back to it:\n  " + Clean(options.Resume(p.ID))
}
