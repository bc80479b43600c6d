// Package plain implements plain-text mode. It never moves the cursor, and it describes every change in a sentence,
// so it works with pipes and screen readers as well as in an ordinary terminal.
package plain

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/grid"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// maxSize is the size of the largest board that is drawn.
const maxSize = 64

// A Console holds the streams and settings of plain-text mode.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Interactive is true if a person is typing the input while watching the output.
	Interactive bool
	ASCII       bool
	Notation    naming.Choice
	// Window returns the size of the terminal, or zeros if Out is not a terminal.
	Window func() (width, height int)

	// input is set by ForSeveralGames, so that consecutive games share one reader of In. Otherwise it is nil.
	input <-chan inputItem
}

func (c Console) say(lines ...string) {
	for _, line := range lines {
		if line != "" {
			fmt.Fprintln(c.Out, line)
		}
	}
}

// layout returns the grid for a board. If the board cannot be drawn, whyNot is a sentence that explains why.
func (c Console) layout(rules client.Rules) (g grid.Grid, whyNot string) {
	size, cells := rules.Size, c.Notation.For(rules)
	if size < 1 || size > maxSize {
		return g, fmt.Sprintf("A %dx%[1]d board is too large to draw, so only the moves are printed.", size)
	}
	width, height := c.Window()
	if width == 0 {
		g = grid.Fit(cells, 80, math.MaxInt32, c.ASCII, grid.Ruled, grid.Framed)
		g.Cols = size
		return g, ""
	}
	if g = grid.Fit(cells, width, height-3, c.ASCII, grid.Ruled, grid.Framed); g.Cols < size {
		g.Cols = size
		return g, fmt.Sprintf(
			"The board is too large to draw: it needs a window %d columns wide. Only the moves are printed.", g.Width())
	}
	g.Rows = size
	return g, ""
}

// printBoard draws a position. If the board cannot be drawn, it returns a sentence that explains why.
func (c Console) printBoard(p play.Position) (whyNot string) {
	g, whyNot := c.layout(p.Rules)
	if whyNot == "" {
		c.draw(g, p)
	}
	return whyNot
}

func (c Console) draw(g grid.Grid, p play.Position) {
	fmt.Fprintf(c.Out, "\n%s\n\n", strings.Join(g.Draw(grid.Faces(p), nil), "\n"))
}

// Show prints a game's heading, board and current state.
func (c Console) Show(p play.Position) {
	c.say(words.Heading(p))
	c.say(c.printBoard(p))
	c.printState(p)
}

func (c Console) printState(p play.Position) {
	c.say(words.LastMove(p, c.Notation), words.Clocks(p, p.TimeLeft), words.State(p, c.Notation), words.StepAdvice(p))
}

// Replay prints a game move by move.
func (c Console) Replay(r *play.Replay) {
	c.say(words.Heading(r.Last()))
	whyNot := ""
	for _, p := range r.Steps[1:] {
		move, choice := words.ReplayedMove(p, c.Notation)
		c.say(fmt.Sprintf("%d. %s", p.MoveCount, move), choice)
		c.say(words.Clocks(p, p.TimeLeft), words.Mistake(r, p.MoveCount, c.Notation))
		whyNot = c.printBoard(p)
	}
	c.say(whyNot, words.Sanitize(r.Note), words.State(r.Last(), c.Notation))
}

// Review prints an analyzed game. Each move has a bar whose length is X's expected share of the points.
func (c Console) Review(ctx context.Context, r *play.Replay) error {
	const barWidth = 20
	c.say(words.Heading(r.Last()))
	cells := c.Notation.For(r.Last().Rules)
	for n, p := range r.Steps[1:] {
		a := r.Analyses[n+1]
		bar := strings.Repeat("#", int(math.Round(barWidth*a.XShare)))
		c.say(fmt.Sprintf("%3d. %v %-4s [%-*s] %s",
			p.MoveCount, p.LastMove.Mark, cells.Name(p.LastMove.Cell), barWidth, bar, words.Evaluation(a)))
		if p.MoveCount == p.Swap2.Stones {
			c.say(words.ReplayedMove(p, c.Notation))
		}
		c.say(words.Mistake(r, p.MoveCount, c.Notation))
	}
	c.say(words.Sanitize(r.Note), words.State(r.Last(), c.Notation))
	for step := r.TurningPoint(); step < len(r.Steps); step++ {
		if r.ForcedWin(step) != nil {
			variation, err := r.Variation(ctx, step)
			if err == nil {
				c.say(words.ForcedWin(step, variation, c.Notation))
			}
			return err
		}
	}
	return nil
}

// PrintFinal prints the last position and the exit messages, so that they stay visible after full-screen mode exits.
// If the board is too large for the window, it prints the part around the last move.
func (c Console) PrintFinal(options play.Options, last play.Position, exitMessages ...string) {
	c.say(words.Heading(last))
	if last.Waiting() {
		c.say(options.Invitation...)
	} else {
		// Allow at least 22 lines, so that a 19×19 board is printed in full even if the window has to scroll a little.
		width, height := c.Window()
		cells := c.Notation.For(last.Rules)
		cells.Size = max(1, cells.Size)
		g := grid.Fit(cells, width, max(height-3, 22), c.ASCII, grid.Ruled, grid.Framed)
		at := last.LastMove.Cell
		c.draw(g.Reveal(engine.Cell{Row: at.Row - g.Rows/2, Col: at.Col - g.Cols/2}, at), last)
		c.printState(last)
	}
	c.say(exitMessages...)
}
