package plain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const help = "Type a row letter and a column number, such as b2; or board, resign or quit."

var commands = map[string]bool{"help": true, "?": true, "board": true, "resign": true, "quit": true, "exit": true}

// lastWord is how long to wait for the answer to the last of some piped moves.
const lastWord = 3 * time.Second

var errLeft = errors.New("left the game")

// A game is one sitting in the line mode.
type game struct {
	Console
	table.Sitting
	shown    table.Position
	prompted bool // the cursor stands after a prompt
	moved    bool
}

// Play runs a game until it ends, the input ends, or ctx does.
func (c Console) Play(ctx context.Context, s table.Sitting) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &game{Console: c, Sitting: s}
	err := g.run(ctx)
	g.endPrompt()
	if errors.Is(err, errLeft) || ctx.Err() != nil {
		c.say(words.Farewell(s, g.shown))
		return nil
	}
	return err
}

func (g *game) run(ctx context.Context) error {
	updates := table.Updates(ctx, g.Table, false)
	if err := g.update(<-updates); err != nil {
		return err
	}
	var (
		entries <-chan entry
		held    string // a piped move that waits for its turn
		ended   <-chan time.Time
	)
	if g.shown.Seated() {
		entries = g.entries(ctx)
	}
	for !g.shown.Over() {
		var err error
		next := entries
		if held != "" {
			next = nil
		}
		if g.shown.MyTurn() && ended != nil {
			return errLeft
		}
		if held != "" && (g.Interactive || g.shown.MyTurn() || commands[strings.ToLower(held)]) {
			if err, held = g.obey(ctx, held), ""; err != nil {
				return err
			}
			continue
		}
		g.prompt()
		select {
		case u := <-updates:
			err = g.update(u)
		case e, ok := <-next:
			if held, err = e.text, e.err; ok {
				g.prompted = false // by the Enter key
			} else if g.Interactive || !g.moved {
				err = errLeft
			} else {
				entries, ended = nil, time.After(lastWord)
			}
		case <-ended:
			err = errLeft
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *game) update(u table.Update) error {
	if u.Err == nil && u.At == nil { // The channel is closed.
		return errors.New("the server stopped reporting the game before its end")
	}
	if u.Err == nil {
		g.show(u.Position)
	}
	return u.Err
}

// show tells what is new in p, if anything is.
func (g *game) show(p table.Position) {
	before := g.shown
	if p.Version <= before.Version {
		return
	}
	g.shown = p
	g.endPrompt()
	switch {
	case p.Waiting():
		g.say(words.Heading(p))
		g.say(g.Invitation...)
	case before.Version == 0 || before.Waiting() && !p.Over():
		g.say(words.Heading(p))
		g.say(g.board(p), words.LastMove(p))
		if p.Seated() && !p.Over() {
			g.say(help)
		}
	case p.MoveCount > before.MoveCount:
		g.board(p)
		g.say(words.LastMove(p))
	}
	g.state()
}

func (g *game) state() {
	state := words.State(g.shown)
	if clock := words.Clock(g.shown, g.Link); clock != "" {
		state += " " + clock + "."
	}
	g.say(state)
}

func (g *game) prompt() {
	if g.Interactive && g.shown.MyTurn() && !g.prompted {
		fmt.Fprintf(g.Out, "%v> ", g.shown.Turn)
		g.prompted = true
	}
}

func (g *game) endPrompt() {
	if g.prompted {
		fmt.Fprintln(g.Out)
		g.prompted = false
	}
}

// obey carries out a command or a move. It returns an error only if play cannot
// go on.
func (g *game) obey(ctx context.Context, text string) (err error) {
	var p table.Position
	switch strings.ToLower(text) {
	case "quit", "exit":
		return errLeft
	case "help", "?":
		g.say(help)
	case "board":
		g.say(g.board(g.shown))
		g.state()
	case "resign":
		p, err = g.Table.Resign(ctx)
	default:
		var cell engine.Cell
		if cell, err = engine.ParseCell(text); err == nil {
			p, err = g.Table.Move(ctx, g.shown, cell)
			g.moved = g.moved || err == nil
		}
	}
	switch {
	case err == nil:
		g.show(p)
	case ctx.Err() != nil || errors.Is(err, client.ErrInvalidToken):
		return err
	default:
		fmt.Fprintln(g.Err, words.Refusal(err))
		if g.shown.MyTurn() && !g.Interactive {
			g.state() // which is how a pipe is asked again
		}
	}
	return nil
}
