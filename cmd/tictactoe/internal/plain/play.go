package plain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const help = "Type a row letter and a column number, such as b2; or board, resign or quit."

var commands = map[string]bool{"help": true, "?": true, "board": true, "resign": true, "quit": true, "exit": true}

const (
	// lastAnswerWait is how long to wait for the answer to the last of some piped moves.
	lastAnswerWait = 3 * time.Second
	// deadlineCheck is how often to look whether an outage has moved the deadline.
	deadlineCheck = 250 * time.Millisecond
)

var errLeft = errors.New("left the game")

// A game is one game in the line mode.
type game struct {
	Console
	game    play.Game
	options play.Options
	shown   play.Position
	// deadline is the one from which the time left was last told.
	deadline time.Time
	// prompted says that the cursor stands after a prompt.
	prompted bool
	moved    bool
}

// Play runs a game until it ends, the input ends, or ctx does.
func (c Console) Play(ctx context.Context, played play.Game, options play.Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &game{Console: c, game: played, options: options}
	err := g.run(ctx)
	g.endPrompt()
	if errors.Is(err, errLeft) || ctx.Err() != nil {
		c.say(words.Farewell(options, g.shown))
		return nil
	}
	return err
}

func (g *game) run(ctx context.Context) error {
	updates := play.Updates(ctx, g.game, false)
	err := g.update(<-updates)
	var (
		entries    <-chan entry
		held       string // A piped move waits here for its turn.
		inputEnded <-chan time.Time
		checks     <-chan time.Time
	)
	if g.shown.Seated() {
		entries = g.entries(ctx)
	}
	if g.options.Connection != nil {
		checks = time.Tick(deadlineCheck)
	}
	for err == nil && !g.shown.Over() {
		if g.shown.MyTurn() && inputEnded != nil {
			return errLeft
		}
		if held != "" && (g.Interactive || g.shown.MyTurn() || commands[strings.ToLower(held)]) {
			err = g.obey(ctx, held)
			held = ""
			continue
		}
		next := entries
		if held != "" {
			next = nil
		}
		g.prompt()
		select {
		case u := <-updates:
			err = g.update(u)
		case e, ok := <-next:
			switch {
			case ok:
				held, err = e.text, e.err
				g.prompted = false // The Enter key has ended the line.
			case g.Interactive || !g.moved:
				err = errLeft
			default:
				entries = nil
				inputEnded = time.After(lastAnswerWait)
			}
		case <-checks:
			g.tellNewDeadline()
		case <-inputEnded:
			err = errLeft
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (g *game) update(u play.Update) error {
	if u.Err == nil && u.Position.At == nil { // The channel is closed.
		return errors.New("the server stopped reporting the game before its end")
	}
	if u.Err == nil {
		g.show(u.Position)
	}
	return u.Err
}

// show tells what is new in p, if anything is.
func (g *game) show(p play.Position) {
	before := g.shown
	if p.Version <= before.Version {
		return
	}
	g.shown = p
	g.endPrompt()
	if g.options.Bell.Rings(p) {
		fmt.Fprint(g.Out, "\a")
	}
	switch {
	case p.Waiting() && p.SeatReserved:
		g.say(words.Heading(p))
	case p.Waiting():
		g.say(words.Heading(p))
		g.say(g.options.Invitation...)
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
	if server := g.options.Connection; server != nil {
		g.deadline = server.Client.Deadline(g.shown.Game)
		// A deadline that has passed is about to be moved, or to end the game.
		if clock := words.Clock(g.shown, server); clock != "" && g.deadline.After(server.Client.ServerTime()) {
			state += " " + clock + "."
		}
	}
	g.say(state)
}

// tellNewDeadline says the time left again if an outage has added to it.
func (g *game) tellNewDeadline() {
	server := g.options.Connection
	if server.Client.Deadline(g.shown.Game).After(g.deadline) && words.Clock(g.shown, server) != "" {
		g.endPrompt()
		g.state()
	}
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
	var p play.Position
	switch strings.ToLower(text) {
	case "quit", "exit":
		return errLeft
	case "help", "?":
		g.say(help)
	case "board":
		g.say(g.board(g.shown))
		g.state()
	case "resign":
		p, err = g.game.Resign(ctx, g.shown)
	default:
		var cell engine.Cell
		if cell, err = engine.ParseCell(text); err == nil {
			p, err = g.game.Move(ctx, g.shown, cell)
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
			g.state() // This is how a pipe is asked again.
		}
	}
	return nil
}
