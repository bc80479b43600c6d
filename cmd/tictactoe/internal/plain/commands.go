package plain

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// A timing says when a word from a pipe is obeyed. What a person types is obeyed at once.
type timing int

const (
	notACommand timing = iota
	atOnce
	inTurn
)

var commands = map[string]timing{
	"help": atOnce, "?": atOnce, "board": atOnce, "resign": atOnce, "quit": atOnce, "exit": atOnce,
	"moves": inTurn, "hint": inTurn, "draw": inTurn, "undo": inTurn, "save": inTurn,
}

func (g *game) help() string {
	more := ""
	if (g.shown.X.Computer != 0 || g.shown.O.Computer != 0) && g.shown.TournamentID == "" {
		more = "hint, "
	}
	if g.options.Connection == nil {
		more += "undo, save, "
	}
	return fmt.Sprintf("Type %s. Commands: board, moves, draw, %sresign, quit.", g.Notation.Hint(), more)
}

// obey carries out a command or a move. It returns an error only if play cannot
// go on.
func (g *game) obey(ctx context.Context, text string) (err error) {
	var p play.Position
	switch strings.ToLower(text) {
	case "quit", "exit":
		return errLeft
	case "help", "?":
		g.say(g.help())
	case "board":
		g.say(g.board(g.shown))
		g.state()
	case "moves":
		g.say(words.Moves(g.shown, g.Notation))
	case "hint":
		var cell engine.Cell
		if cell, err = g.shown.Hint(ctx); err == nil {
			g.say(words.Hint(cell, g.Notation.On(g.shown.Rules.Size)))
		}
	case "resign":
		p, err = g.game.Resign(ctx, g.shown)
	case "draw":
		p, err = g.offerOrAcceptDraw(ctx)
	case "undo":
		p, err = g.game.Undo(ctx, g.shown)
	case "save":
		var file string
		if file, err = g.game.Save(); err == nil {
			g.say(words.Saved(g.options, file, g.shown.Over()))
		}
	default:
		p, err = g.move(ctx, text)
	}
	switch {
	case err == nil:
		g.show(p)
	case ctx.Err() != nil || errors.Is(err, client.ErrInvalidToken):
		return err
	default:
		fmt.Fprintln(g.Err, words.Refusal(err))
		if p.Version > g.shown.Version { // The move has lost a strict game.
			g.show(p)
		} else if g.shown.MyTurn() && !g.Interactive {
			g.state() // This is how a pipe is asked again.
		}
	}
	return nil
}

// offerOrAcceptDraw accepts a draw that is on offer. Otherwise it makes the next move offer one, or no longer.
func (g *game) offerOrAcceptDraw(ctx context.Context) (play.Position, error) {
	if g.shown.DrawOffered() {
		return g.game.AcceptDraw(ctx, g.shown)
	}
	g.offering = !g.offering
	if g.offering {
		g.say("Your next move will offer a draw. Type 'draw' again to cancel the offer.")
	} else {
		g.say("Your next move will not offer a draw.")
	}
	return g.shown, nil
}

func (g *game) move(ctx context.Context, text string) (p play.Position, err error) {
	cells := g.Notation.On(g.shown.Rules.Size)
	cell, err := cells.Parse(text)
	if err != nil {
		return p, err
	}
	if g.Interactive { // A strict game is meant to catch programs out, and not fingers.
		err = g.shown.Check(cell)
	}
	if err == nil {
		p, err = g.game.Move(ctx, g.shown, cell, g.offering)
	}
	if err == nil {
		g.moved = true
		g.offering = false
	}
	return p, cells.Restate(err, cell)
}
