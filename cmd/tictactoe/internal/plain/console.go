// Package plain is the line mode. It never moves the cursor and says every
// change in a sentence, so it serves pipes and screen readers as well as people
// at a terminal.
package plain

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/grid"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// maxSize is the side of the largest board that is drawn.
const maxSize = 64

// A Console is where the line mode talks.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Interactive says that a person types In as they watch Out.
	Interactive bool
	ASCII       bool
	Notation    notation.Style
	// Window returns the size of the terminal, or zeros if Out is none.
	Window func() (width, height int)

	// input is nil unless In is being read for several games.
	input <-chan entry
}

func (c Console) say(lines ...string) {
	for _, line := range lines {
		if line != "" {
			fmt.Fprintln(c.Out, line)
		}
	}
}

// layout returns how to draw a board, or else why it cannot be.
func (c Console) layout(size int) (g grid.Grid, whyNot string) {
	if size < 1 || size > maxSize {
		return g, fmt.Sprintf("A %dx%[1]d board is too large to draw, so only the moves are printed.", size)
	}
	width, height := c.Window()
	if width == 0 {
		g, _ = grid.Fit(c.Notation.On(size), 80, math.MaxInt32, c.ASCII, grid.Ruled, grid.Framed)
		g.Cols = size
		return g, ""
	}
	if g, _ = grid.Fit(c.Notation.On(size), width, height-3, c.ASCII, grid.Ruled, grid.Framed); g.Cols < size {
		g.Cols = size
		return g, fmt.Sprintf("The board is too large to draw: it needs a window %d columns wide. Only the moves are printed.", g.Width())
	}
	g.Rows = size
	return g, ""
}

// board draws a position if it can be drawn, and otherwise returns why not.
func (c Console) board(p play.Position) (whyNot string) {
	g, whyNot := c.layout(p.Rules.Size)
	if whyNot == "" {
		c.draw(g, p)
	}
	return whyNot
}

func (c Console) draw(g grid.Grid, p play.Position) {
	fmt.Fprintf(c.Out, "\n%s\n\n", strings.Join(g.Draw(grid.Faces(p), nil), "\n"))
}

// Show prints a position and how it stands.
func (c Console) Show(p play.Position) {
	c.say(words.Heading(p))
	c.say(c.board(p))
	c.sayHowItStands(p)
}

func (c Console) sayHowItStands(p play.Position) {
	c.say(words.LastMove(p, c.Notation), words.Clocks(p, p.TimeLeft), words.State(p, c.Notation))
}

// Replay prints a game move by move.
func (c Console) Replay(r *play.Replay) {
	c.say(words.Heading(r.Last()))
	whyNot := ""
	for _, p := range r.Steps[1:] {
		c.say(fmt.Sprintf("%d. %s", p.MoveCount, words.LastMove(p, c.Notation)), words.Clocks(p, p.TimeLeft), words.Slip(r, p.MoveCount, c.Notation))
		whyNot = c.board(p)
	}
	c.say(whyNot, words.Clean(r.Note), words.State(r.Last(), c.Notation))
}

// Review prints an analysed game, with a bar for each move that is longer the better X stands.
func (c Console) Review(ctx context.Context, r *play.Replay) error {
	const barWidth = 20
	c.say(words.Heading(r.Last()))
	cells := c.Notation.On(r.Last().Rules.Size)
	for n, p := range r.Steps[1:] {
		a := r.Analyses[n+1]
		bar := strings.Repeat("#", int(math.Round(barWidth*a.XShare)))
		c.say(fmt.Sprintf("%3d. %v %-4s [%-*s] %s", p.MoveCount, p.LastMove.Mark, cells.Name(p.LastMove.Cell), barWidth, bar, words.Outlook(a)))
		c.say(words.Slip(r, p.MoveCount, c.Notation))
	}
	c.say(words.Clean(r.Note), words.State(r.Last(), c.Notation))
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

// Leave prints what should stay in view once the full screen is gone. Of a large
// board that is the part around the last move.
func (c Console) Leave(options play.Options, last play.Position, parting ...string) {
	c.say(words.Heading(last))
	if last.Waiting() {
		c.say(options.Invitation...)
	} else {
		// With 22 lines 19×19 stays whole, even if the window scrolls a little.
		width, height := c.Window()
		g, _ := grid.Fit(c.Notation.On(max(1, last.Rules.Size)), width, max(height-3, 22), c.ASCII, grid.Ruled, grid.Framed)
		at := last.LastMove.Cell
		c.draw(g.Reveal(engine.Cell{Row: at.Row - g.Rows/2, Col: at.Col - g.Cols/2}, at), last)
		c.sayHowItStands(last)
	}
	c.say(parting...)
}
