package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/grid"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// linesAroundBoard counts the players above it, and below it the
// state, a note and the keys. It leaves a 24-line terminal just room for 19×19.
const linesAroundBoard = 4

// A canvas lays a position out in the window.
type canvas struct {
	theme
	ascii         bool
	notation      notation.Style
	width, height int
	// corner is the top left cell in view, and focus a cell that must be.
	corner, focus engine.Cell
	// graphLines is how many lines are kept for a graph.
	graphLines int
}

// A scene is what there is to show.
type scene struct {
	play.Position
	cursor      bool          // The focus is shown as a cursor.
	panel       []string      // These lines stand in for the board.
	aside       string        // This follows the players.
	tags        [3]string     // These follow each player's name, by their mark.
	list        []engine.Move // This is the move list, which goes on past the position in a replay.
	graph       []string      // These lines come under the board.
	state, note string
	keys        []hint
}

func newCanvas(t Terminal) canvas {
	return canvas{theme: newTheme(t), ascii: t.ASCII, notation: t.Notation, width: 80, height: 24}
}

// layout returns the grid of a board, where its top left lies in the window,
// and whether blank lines set it off.
func (c *canvas) layout(size int) (g grid.Grid, x, y int, spaced bool) {
	height := c.height - linesAroundBoard - c.graphLines
	g, _ = grid.Fit(c.notation.On(max(1, size)), c.width, height, c.ascii, grid.Roomy, grid.Ruled, grid.Framed, grid.Bare)
	g = g.Reveal(c.corner, c.focus)
	spare := height - g.Height()
	y = 1 + max(0, spare)/3
	if spare >= 2 {
		y = 2 + (spare-2)/3
	}
	return g, max(0, c.width-g.Width()) / 2, y, spare >= 2
}

// focusOn moves the focus, scrolling no further than it takes.
func (c *canvas) focusOn(size int, at engine.Cell) {
	c.focus = engine.Cell{Row: max(0, min(at.Row, size-1)), Col: max(0, min(at.Col, size-1))}
	g, _, _, _ := c.layout(size)
	c.corner = g.Corner
}

// scroll moves the view and the focus together.
func (c *canvas) scroll(size int, by engine.Cell) {
	c.corner = engine.Cell{Row: c.corner.Row + by.Row, Col: c.corner.Col + by.Col}
	c.focusOn(size, engine.Cell{Row: c.focus.Row + by.Row, Col: c.focus.Col + by.Col})
}

// resizeOrScroll handles what all screens do alike: a new window size, and scrolling.
func (c *canvas) resizeOrScroll(msg tea.Msg, size int) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		c.width, c.height = max(1, msg.Width), max(1, msg.Height)
	case tea.MouseWheelMsg:
		by := map[tea.MouseButton]engine.Cell{
			tea.MouseWheelUp: {Row: -1}, tea.MouseWheelDown: {Row: 1}, tea.MouseWheelLeft: {Col: -1}, tea.MouseWheelRight: {Col: 1},
		}
		c.scroll(size, by[msg.Button])
	case tea.KeyPressMsg:
		g, _, _, _ := c.layout(size)
		by := map[string]engine.Cell{"pgup": {Row: -g.Rows}, "pgdown": {Row: g.Rows}, "shift+tab": {Col: -g.Cols}, "tab": {Col: g.Cols}}
		c.scroll(size, by[msg.String()])
	}
}

func (c *canvas) cellAt(size int, mouse tea.Mouse) (engine.Cell, bool) {
	g, x, y, _ := c.layout(size)
	return g.CellAt(mouse.X-x, mouse.Y-y)
}

func (c *canvas) draw(s scene) tea.View {
	g, x, y, spaced := c.layout(s.Rules.Size)
	var gap, body []string
	if spaced || s.panel != nil {
		gap = []string{""}
	}
	if s.panel != nil {
		y = 2
		body = c.block(s.panel)
	} else {
		list := c.moveList(s, c.width-x-g.Width(), g.Height())
		for i, line := range g.Draw(c.faces(s), c.dim.Render) {
			if i < len(list) && list[i] != "" {
				line += strings.Repeat(" ", g.Width()-ansi.StringWidth(line)) + list[i]
			}
			body = append(body, strings.Repeat(" ", x)+line)
		}
		s.keys = append(s.keys, c.beyond(g)...)
	}
	note := s.note
	keys := c.dim.Render(c.fit(s.keys))
	if wrapped := strings.Split(ansi.Wordwrap(note, c.width, ""), "\n"); len(wrapped) > 1 { // A long note borrows the keys' line.
		note, keys = wrapped[0], strings.Join(wrapped[1:], " ")
	}
	lines := slices.Concat(
		make([]string, y-1-len(gap)),
		[]string{c.centred(c.players(s))},
		gap, body, gap, s.graph,
		[]string{c.centred(c.bold.Render(s.state)), c.centred(note), c.centred(keys)},
	)
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	if s.panel == nil { // While the mouse is ours, an invitation cannot be selected.
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

func (c *canvas) faces(s scene) func(engine.Cell) grid.Face {
	plain := grid.Faces(s.Position)
	return func(cell engine.Cell) grid.Face {
		f := plain(cell)
		style := c.marks[f.Mark].Reverse(f.Brackets == grid.Winning)
		if s.cursor && cell == c.focus {
			f.Cursor = true
			style = style.Faint(false).Bold(true).Reverse(s.MyTurn())
		}
		f.Paint = style.Render
		return f
	}
}

// players returns the top line. Where that is too long, the rules go first, then the
// ends of the names, then what follows the players, and the clocks last.
func (c *canvas) players(s scene) string {
	line := func(nameWidth int, asides ...string) string {
		side := func(mark engine.Mark) string {
			pointer, name := " ", ""
			if s.Turn == mark {
				pointer = c.pointer
			}
			if nameWidth > 0 {
				name = " " + ansi.Truncate(words.Name(s.Position, mark), nameWidth, "..")
			}
			return pointer + " " + c.marks[mark].Render(mark.String()) + name + s.tags[mark]
		}
		parts := []string{side(engine.X) + c.dim.Render("  vs ") + side(engine.O)}
		for _, aside := range asides {
			if aside != "" {
				parts = append(parts, c.dim.Render(c.dot+aside))
			}
		}
		return strings.Join(parts, "")
	}
	fits := func(text string) bool { return ansi.StringWidth(text) <= c.width }
	const longName, shortName = 24, 4
	if text := line(longName, words.Board(s.Rules), s.aside); fits(text) {
		return text
	}
	for _, aside := range []string{s.aside, ""} {
		for width := longName; width >= shortName; width-- {
			if text := line(width, aside); fits(text) {
				return text
			}
		}
	}
	return line(0)
}

// beyond says in which directions the board runs out of the window.
func (c *canvas) beyond(g grid.Grid) []hint {
	var arrows []string
	for i, more := range [...]bool{g.Corner.Row > 0, g.Corner.Row+g.Rows < g.Cells.Size, g.Corner.Col > 0, g.Corner.Col+g.Cols < g.Cells.Size} {
		if more {
			arrows = append(arrows, c.directions[i])
		}
	}
	if arrows == nil {
		return nil
	}
	return []hint{{"more " + strings.Join(arrows, ""), strings.Join(arrows, "")}}
}

// block centres lines as a whole, wrapping any that are too long to lose.
func (c *canvas) block(lines []string) (block []string) {
	widest := 0
	for _, line := range lines {
		widest = max(widest, ansi.StringWidth(line))
	}
	for _, line := range lines {
		line = strings.Repeat(" ", max(0, c.width-widest)/2) + line
		block = append(block, strings.Split(ansi.Hardwrap(line, c.width, true), "\n")...)
	}
	return block
}

func (c *canvas) centred(line string) string {
	line = ansi.Truncate(line, c.width, "..")
	return strings.Repeat(" ", max(0, c.width-ansi.StringWidth(line))/2) + line
}
