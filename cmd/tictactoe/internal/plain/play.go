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
	// lastReplyTimeout is how long to wait for the opponent's reply to the last move of piped input.
	lastReplyTimeout = 3 * time.Second
	// checkInterval is how often to check whether the players are connected, and whether an outage has ended.
	checkInterval = 250 * time.Millisecond
	// awayAfterChecks is how many consecutive checks must find a player disconnected before that is reported.
	// The delay is needed because a player who has just connected to another server is not visible immediately.
	awayAfterChecks = 8
)

var errLeft = errors.New("left the game")

// A game is the state of one game in plain-text mode.
type game struct {
	Console
	game    play.Game
	options play.Options
	// shown is the latest position, from either a reply or the watch. watched is the latest position from the watch,
	// which is the only source of information about who is connected.
	shown, watched play.Position
	// deadline is the deadline that was in effect when the remaining time was last printed.
	deadline time.Time
	// prompted is true if the cursor is at the end of a prompt.
	prompted bool
	moved    bool
	// offering is true if the user's next move will offer a draw.
	offering bool
	draft    play.Draft
	// absences counts the consecutive checks that found each player disconnected. It is indexed by starting side.
	absences [3]int
	outage   outage
}

// Play runs a game until the game ends, the input ends, the user quits, or ctx is done.
func (c Console) Play(ctx context.Context, played play.Game, options play.Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &game{Console: c, game: played, options: options}
	if options.Connection != nil {
		stop := g.listenForOutages()
		defer stop()
	}
	err := g.run(ctx)
	g.endPrompt()
	if errors.Is(err, errLeft) || ctx.Err() != nil {
		c.say(words.ResumeAdvice(options, g.shown))
		return nil
	}
	return err
}

func (g *game) run(ctx context.Context) error {
	updates := play.Updates(ctx, g.game, false)
	err := g.update(<-updates)
	var (
		items      <-chan inputItem
		held       string // Piped input is held here until it is the user's turn.
		inputEnded <-chan time.Time
		checks     <-chan time.Time
	)
	if g.shown.Seated() {
		items = g.inputItems(ctx)
	}
	if g.options.Connection != nil {
		checks = time.Tick(checkInterval)
	}
	for err == nil && !g.shown.Over() {
		if g.shown.MyTurn() && inputEnded != nil {
			return errLeft
		}
		if held != "" && (g.Interactive || g.shown.MyTurn() || commands[strings.ToLower(held)] == immediately) {
			err = g.execute(ctx, held)
			held = ""
			continue
		}
		next := items
		if held != "" {
			next = nil
		}
		g.prompt()
		select {
		case u := <-updates:
			err = g.update(u)
		case item, ok := <-next:
			switch {
			case ok:
				held, err = item.text, item.err
				g.prompted = false // The Enter key has ended the line.
			case g.Interactive || !g.moved:
				err = errLeft
			default:
				items = nil
				inputEnded = time.After(lastReplyTimeout)
			}
		case <-checks:
			g.reportPresence()
			g.reportClocksAfterOutage()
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
		g.reportNewDeadline()
	}
	return nil
}

// show prints what has changed in p. It does nothing unless p is newer than the position last shown.
func (g *game) show(p play.Position) {
	before := g.shown
	if p.Version <= before.Version {
		return
	}
	g.shown = p
	g.draft = nil
	g.offering = g.offering && !p.Swap2.InProgress()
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
		g.say(g.printBoard(p), words.LastMove(p, g.Notation))
		if p.Seated() && !p.Over() {
			g.say(g.help())
		}
		if p.InOpening() {
			g.say(words.Swap2Summary)
		}
	case p.TurnCount() < before.TurnCount():
		g.printBoard(p)
		g.say(words.TakenBack(before, p))
	case p.MoveCount > before.MoveCount:
		g.printBoard(p)
		g.say(words.MoveSince(before, p, g.Notation))
	case p.TurnCount() > before.TurnCount():
		g.say(words.Choice(p))
	}
	if p.DrawOffered() {
		g.say("Type 'draw' to accept, or make a move to decline.")
	}
	g.printClocksAndState()
}

func (g *game) printClocksAndState() {
	conn := g.options.Connection
	state := words.State(g.shown, g.Notation)
	countdown := words.Countdown(g.shown, conn)
	timed := g.shown.ClockRunning || countdown != nil
	g.outage.timed.Store(timed)
	unknown := timed && g.outage.active.Load()
	g.outage.clocksOutdated.Store(unknown)
	if unknown {
		g.say(state, words.StepAdvice(g.shown), g.stepHelp())
		return
	}
	deadline, left := conn.Deadline(g.shown)
	g.deadline = deadline
	// Omit the countdown if the deadline has passed: either it is about to be extended, or the game is about to end.
	if countdown != nil && left > 0 {
		state += " " + countdown[0] + "."
	}
	g.say(words.Clocks(g.shown, func(side engine.Mark) time.Duration { return conn.TimeLeft(g.shown, side) }), state)
	g.say(words.StepAdvice(g.shown), g.stepHelp())
}

// reportNewDeadline prints the remaining time again if an outage has extended the deadline.
func (g *game) reportNewDeadline() {
	if g.outage.active.Load() {
		return
	}
	if deadline, left := g.options.Connection.Deadline(g.shown); deadline.After(g.deadline) && left < time.Hour {
		g.endPrompt()
		g.printClocksAndState()
	}
}

func (g *game) reportPresence() {
	for _, side := range []engine.Mark{engine.X, engine.O} {
		news := ""
		absences := &g.absences[g.watched.Swap2.StartingSide(side)]
		switch connected, known := g.watched.Connected(side); {
		case known && connected:
			if *absences >= awayAfterChecks {
				news = " is back."
			}
			*absences = 0
		case known:
			*absences++
			if *absences == awayAfterChecks {
				news = " is away."
			}
		}
		if news != "" {
			g.endPrompt()
			g.say(words.NameAndSide(g.watched, side) + news)
		}
	}
}

func (g *game) prompt() {
	if g.Interactive && g.shown.MyTurn() && !g.prompted {
		fmt.Fprintf(g.Out, "%s> ", words.Role(g.shown, g.shown.Turn))
		g.prompted = true
	}
}

func (g *game) endPrompt() {
	if g.prompted {
		fmt.Fprintln(g.Out)
		g.prompted = false
	}
}
