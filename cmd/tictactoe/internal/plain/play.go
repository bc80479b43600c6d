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

const (
	// lastAnswerWait is how long to wait for the answer to the last of some piped moves.
	lastAnswerWait = 3 * time.Second
	// checkInterval is how often to look whether a player has gone.
	checkInterval = 250 * time.Millisecond
	// goneAfter is how many checks must find a player gone before that is told.
	// Another server takes a moment to tell of one who has just come.
	goneAfter = 8
)

var errLeft = errors.New("left the game")

// A game is one game in the line mode.
type game struct {
	Console
	game    play.Game
	options play.Options
	// shown is the latest position, from a reply or from the watch. Only the watch knows who is connected.
	shown, watched play.Position
	// deadline is the one from which the time left was last told.
	deadline time.Time
	// prompted says that the cursor stands after a prompt.
	prompted bool
	moved    bool
	// offering says that the next move is to offer a draw.
	offering bool
	// absences counts, by side, the checks in a row that have found its player gone.
	absences [3]int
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
		checks = time.Tick(checkInterval)
	}
	for err == nil && !g.shown.Over() {
		if g.shown.MyTurn() && inputEnded != nil {
			return errLeft
		}
		if held != "" && (g.Interactive || g.shown.MyTurn() || commands[strings.ToLower(held)] == atOnce) {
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
			g.tellWhoHasGone()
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
		return errors.New("the server stopped sending updates before the game ended")
	}
	if u.Err != nil {
		return u.Err
	}
	g.watched = u.Position
	g.show(u.Position)
	if u.Position.Event == client.EventDeadline {
		g.tellNewDeadline()
	}
	return nil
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
		g.say(g.board(p), words.LastMove(p, g.Notation))
		if p.Seated() && !p.Over() {
			g.say(g.help())
		}
	case p.MoveCount < before.MoveCount:
		g.board(p)
		g.say(words.TakenBack(before, p))
	case p.MoveCount > before.MoveCount:
		g.board(p)
		g.say(words.LastMove(p, g.Notation))
	}
	if p.DrawOffered() {
		g.say("Type 'draw' to accept, or make a move to decline.")
	}
	g.state()
}

func (g *game) state() {
	server := g.options.Connection
	state := words.State(g.shown, g.Notation)
	deadline, left := server.Deadline(g.shown)
	g.deadline = deadline
	// A deadline that has passed is about to be moved, or to end the game.
	if countdown := words.Countdown(g.shown, server); countdown != "" && left > 0 {
		state += " " + countdown + "."
	}
	g.say(words.Clocks(g.shown, func(side engine.Mark) time.Duration { return server.TimeLeft(g.shown, side) }), state)
}

// tellNewDeadline says the time left again if an outage has added to it.
func (g *game) tellNewDeadline() {
	if deadline, left := g.options.Connection.Deadline(g.shown); deadline.After(g.deadline) && left < time.Hour {
		g.endPrompt()
		g.state()
	}
}

func (g *game) tellWhoHasGone() {
	for _, side := range []engine.Mark{engine.X, engine.O} {
		news := ""
		switch there, known := g.watched.Connected(side); {
		case known && there:
			if g.absences[side] >= goneAfter {
				news = " is back."
			}
			g.absences[side] = 0
		case known:
			g.absences[side]++
			if g.absences[side] == goneAfter {
				news = " is away."
			}
		}
		if news != "" {
			g.endPrompt()
			g.say(words.Who(g.shown, side) + news)
		}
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
