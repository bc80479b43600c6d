package screen

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const maxTyped = 12

var arrows = map[string]engine.Cell{"up": {Row: -1}, "down": {Row: 1}, "left": {Col: -1}, "right": {Col: 1}}

// letterKeys are the letters that stand for other keys where they name no row.
var letterKeys = map[string]string{"q": "ctrl+c", "r": "ctrl+r"}

// playing reports whether the user has a game to make moves in.
func (m *playScreen) playing() bool { return m.shown.Seated() && m.shown.Turn != engine.None }

// lettersFree reports whether q and r may be commands, as they name no row.
func (m *playScreen) lettersFree() bool { return !m.playing() || m.shown.Rules.Size <= 'q'-'a' }

func (m *playScreen) canRematch() bool {
	opponent := m.shown.Player(m.shown.Side.Opponent())
	gone := opponent.Computer != 0 && m.options.NoComputer || opponent.ID != "" && opponent.Name == ""
	return m.shown.Seated() && m.shown.Over() && !m.shown.Cancelled() && !m.declined && !gone
}

// offered reports whether the opponent has asked for a rematch.
func (m *playScreen) offered() bool { return m.canRematch() && m.shown.RematchID != "" && !m.busy }

func (m *playScreen) press(msg tea.KeyPressMsg) tea.Cmd {
	key := strings.ToLower(msg.String())
	if alias := letterKeys[key]; alias != "" && m.lettersFree() {
		key = alias
	}
	m.note = ""
	switch step, isArrow := arrows[key]; {
	case key == "ctrl+c", key == "esc" && m.typed == "" && !m.confirming:
		return tea.Quit
	case m.confirming:
		return m.confirm(key)
	case key == "ctrl+r" && m.canRematch():
		return m.rematch()
	case key == "ctrl+r":
		m.confirming = m.shown.Seated() && !m.shown.Over()
	case key == "n" && m.offered():
		return m.decline()
	case isArrow && !m.playing():
		m.scroll(m.shown.Rules.Size, step)
	case isArrow:
		m.typed = ""
		m.focusOn(m.shown.Rules.Size, engine.Cell{Row: m.focus.Row + step.Row, Col: m.focus.Col + step.Col})
	case !m.playing():
	case key == "enter", key == "space" && m.typed == "":
		return m.submit()
	case key == "esc":
		m.typed = ""
	case key == "backspace":
		m.typed = m.typed[:max(0, len(m.typed)-1)]
		m.typeText("")
	default:
		m.typeText(msg.Text)
	}
	return nil
}

// confirm takes the answer to "Resign?". Any key but y is no, unless it goes on
// to spell the word whose r has asked the question.
func (m *playScreen) confirm(key string) tea.Cmd {
	restOfWord := "esign" + "enter"
	m.typed += key
	if strings.HasPrefix(restOfWord, m.typed) {
		return nil
	}
	m.typed = ""
	m.confirming = false
	if key == "y" {
		return m.resign()
	}
	return nil
}

// typeText adds to the cell being typed, and moves the cursor to it.
func (m *playScreen) typeText(text string) {
	for _, c := range text {
		if m.playing() && c >= ' ' && c <= '~' && len(m.typed) < maxTyped {
			m.typed += string(c)
		}
	}
	if cell, err := engine.ParseCell(m.typed); err == nil && max(cell.Row, cell.Col) < m.shown.Rules.Size {
		m.focusOn(m.shown.Rules.Size, cell)
	}
}

func (m *playScreen) submit() tea.Cmd {
	if m.typed == "" {
		return m.move(m.focus)
	}
	text := strings.ToLower(strings.TrimSpace(m.typed))
	m.typed = ""
	m.confirming = text == "resign"
	if m.confirming {
		return nil
	} else if text == "quit" {
		return tea.Quit
	}
	cell, err := engine.ParseCell(text)
	if err != nil {
		m.note = words.Refusal(err)
		return nil
	}
	return m.move(cell)
}

func (m *playScreen) click(mouse tea.Mouse) tea.Cmd {
	cell, ok := m.cellAt(m.shown.Rules.Size, mouse)
	if !ok || mouse.Button != tea.MouseLeft || !m.playing() || m.confirming {
		return nil
	}
	m.typed, m.note = "", ""
	m.focusOn(m.shown.Rules.Size, cell)
	return m.move(cell)
}
