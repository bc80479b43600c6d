package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/grid"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// linesAroundBoard is the number of lines reserved for text: the players above the board, and the state, a note and
// the key hints below it. A 24-line terminal then has just enough space for a 19×19 board.
const linesAroundBoard = 4

// longName and shortName are the greatest and the least width to which a player's name is truncated.
const longName, shortName = 24, 4

// A canvas lays out a position in the window.
type canvas struct {
	theme
	ascii         bool
	notation      naming.Choice
	width, height int
	// corner is the top left visible cell. focus is a cell that must stay visible.
	corner, focus engine.Cell
	// graphLines is the number of lines reserved for a graph.
	graphLines int
}

// A scene is the content of one frame.
type scene struct {
	play.Position
	cursor      bool          // whether to draw a cursor on the focused cell
	panel       []string      // lines to show instead of the board
	status      string        // text after the players on the top line
	tags        [3]string     // text after each player's name, indexed by mark
	list        []engine.Move // the move list; in a replay, it includes moves after this position
	graph       []string      // lines below the board
	caption     string        // a line above the state, which is shown only if the window has a line to spare
	state, note string
	keys        []keyHint
}

func newCanvas(t Terminal) canvas {
	return canvas{theme: newTheme(t), ascii: t.ASCII, notation: t.Notation, width: 80, height: 24}
}

// layout returns the grid for a board, the window coordinates of its top left corner, and whether there is space for
// a blank line above and below it.
func (c *canvas) layout(rules client.Rules) (g grid.Grid, x, y int, spaced bool) {
	height := c.height - linesAroundBoard - c.graphLines
	cells := c.notation.For(rules)
	cells.Size = max(1, cells.Size)
	g = grid.Fit(cells, c.width, height, c.ascii, grid.Roomy, grid.Ruled, grid.Framed, grid.Bare)
	g = g.Reveal(c.corner, c.focus)
	spare := height - g.Height()
	y = 1 + max(0, spare)/3
	if spare >= 2 {
		y = 2 + (spare-2)/3
	}
	return g, max(0, c.width-g.Width()) / 2, y, spare >= 2
}

// focusOn moves the focus to a cell, and scrolls as little as possible to keep it visible.
func (c *canvas) focusOn(rules client.Rules, at engine.Cell) {
	c.focus = engine.Cell{Row: max(0, min(at.Row, rules.Size-1)), Col: max(0, min(at.Col, rules.Size-1))}
	g, _, _, _ := c.layout(rules)
	c.corner = g.Corner
}

// scroll moves the view and the focus together.
func (c *canvas) scroll(rules client.Rules, by engine.Cell) {
	c.corner = engine.Cell{Row: c.corner.Row + by.Row, Col: c.corner.Col + by.Col}
	c.focusOn(rules, engine.Cell{Row: c.focus.Row + by.Row, Col: c.focus.Col + by.Col})
}

// resizeOrScroll handles the messages that are common to all screens: window resizing and scrolling.
func (c *canvas) resizeOrScroll(msg tea.Msg, rules client.Rules) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		c.width, c.height = max(1, msg.Width), max(1, msg.Height)
	case tea.MouseWheelMsg:
		by := map[tea.MouseButton]engine.Cell{
			tea.MouseWheelUp: {Row: -1}, tea.MouseWheelDown: {Row: 1},
			tea.MouseWheelLeft: {Col: -1}, tea.MouseWheelRight: {Col: 1},
		}
		c.scroll(rules, by[msg.Button])
	case tea.KeyPressMsg:
		g, _, _, _ := c.layout(rules)
		by := map[string]engine.Cell{
			"pgup": {Row: -g.Rows}, "pgdown": {Row: g.Rows}, "shift+tab": {Col: -g.Cols}, "tab": {Col: g.Cols},
		}
		c.scroll(rules, by[msg.String()])
	}
}

func (c *canvas) cellAt(rules client.Rules, mouse tea.Mouse) (engine.Cell, bool) {
	g, x, y, _ := c.layout(rules)
	return g.CellAt(mouse.X-x, mouse.Y-y)
}

func (c *canvas) draw(s scene) tea.View {
	g, x, y, spaced := c.layout(s.Rules)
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
		s.keys = append(s.keys, c.scrollHints(g)...)
	}
	note := s.note
	keys := c.dim.Render(c.fit(s.keys))
	// A note that is too long for one line continues on the line of the key hints.
	if wrapped := strings.Split(ansi.Wordwrap(note, c.width, ""), "\n"); len(wrapped) > 1 {
		note, keys = wrapped[0], strings.Join(wrapped[1:], " ")
	}
	below := gap
	if spaced && s.caption != "" {
		below = []string{c.centered(s.caption)}
	}
	lines := slices.Concat(
		make([]string, y-1-len(gap)),
		[]string{c.centered(c.players(s))},
		gap, body, below, s.graph,
		[]string{c.centered(c.bold.Render(s.state)), c.centered(note), c.centered(keys)},
	)
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	if s.panel == nil { // Capturing the mouse would stop the user from selecting the text of an invitation.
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

// players returns the top line. If the line is too wide, it is shortened in this order: the rules are dropped, the
// names are truncated, the status is dropped, and the names are dropped. The clocks are kept as long as possible.
func (c *canvas) players(s scene) string {
	line := func(nameWidth int, details ...string) string {
		side := func(mark engine.Mark) string {
			pointer, name := " ", ""
			if s.Turn == mark {
				pointer = c.pointer
			}
			if nameWidth > 0 {
				name = " " + ansi.Truncate(words.Name(s.Position, mark), nameWidth, "..")
			}
			if s.Swap2.InProgress() { // Neither player has a side yet.
				return pointer + name + " (" + words.Role(s.Position, mark) + ")" + s.tags[mark]
			}
			return pointer + " " + c.marks[mark].Render(mark.String()) + name + s.tags[mark]
		}
		parts := []string{side(engine.X) + c.dim.Render("  vs ") + side(engine.O)}
		for _, detail := range details {
			if detail != "" {
				parts = append(parts, c.dim.Render(c.dot+detail))
			}
		}
		return strings.Join(parts, "")
	}
	fits := func(text string) bool { return ansi.StringWidth(text) <= c.width }
	rules := words.Board(s.Rules)
	if s.Rules.OpeningRule == engine.Swap2 {
		rules += ", Swap2"
	}
	if text := line(longName, rules, s.status); fits(text) {
		return text
	}
	for _, detail := range []string{s.status, ""} {
		for width := longName; width >= shortName; width-- {
			if text := line(width, detail); fits(text) {
				return text
			}
		}
	}
	return line(0)
}

// scrollHints returns a hint with an arrow for each direction in which the board extends beyond the window.
// It returns nil if the whole board is visible.
func (c *canvas) scrollHints(g grid.Grid) []keyHint {
	var arrows []string
	hidden := [...]bool{
		g.Corner.Row > 0, g.Corner.Row+g.Rows < g.Cells.Size,
		g.Corner.Col > 0, g.Corner.Col+g.Cols < g.Cells.Size,
	}
	for i, more := range hidden {
		if more {
			arrows = append(arrows, c.directions[i])
		}
	}
	if arrows == nil {
		return nil
	}
	return []keyHint{{"more " + strings.Join(arrows, ""), strings.Join(arrows, "")}}
}

// block centers lines as one block. Long lines are wrapped instead of truncated, so that no text is lost.
func (c *canvas) block(lines []string) (block []string) {
	lines = c.continueCommands(lines)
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

// continueCommands splits each command that is too wide before its last flag, with a shell's line continuation, so that
// it still works when it is copied from the screen. A command is a line that is indented.
func (c *canvas) continueCommands(lines []string) (split []string) {
	for _, line := range lines {
		lastFlag := strings.LastIndex(line, " --")
		if strings.HasPrefix(line, " ") && lastFlag > 0 && ansi.StringWidth(line) > c.width {
			split = append(split, line[:lastFlag]+` \`, "   "+line[lastFlag:])
		} else {
			split = append(split, line)
		}
	}
	return split
}

func (c *canvas) centered(line string) string {
	line = ansi.Truncate(line, c.width, "..")
	return strings.Repeat(" ", max(0, c.width-ansi.StringWidth(line))/2) + line
}
