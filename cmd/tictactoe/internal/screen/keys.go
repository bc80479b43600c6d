package screen

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const maxTyped = 12

var arrows = map[string]engine.Cell{"up": {Row: -1}, "down": {Row: 1}, "left": {Col: -1}, "right": {Col: 1}}

// playing reports whether the user has a game to make moves in.
func (m *playScreen) playing() bool { return m.shown.Seated() && m.shown.Turn != engine.None }

// lettersFree reports whether q and r are commands: nothing has been typed, and they begin no cell.
func (m *playScreen) lettersFree() bool {
	return m.typed == "" && (!m.playing() || m.shown.Rules.Size <= 'q'-'a')
}

// canRematch reports whether the user could offer, accept or go to the next game.
func (m *playScreen) canRematch() bool {
	opponent := m.shown.Player(m.shown.Side.Opponent())
	gone := opponent.Computer != 0 && m.options.NoComputer || opponent.ID != "" && opponent.Name == ""
	return m.shown.Seated() && m.shown.Over() && !m.shown.Cancelled() && m.shown.Rematch != play.RematchCalledOff && !gone
}

// offered reports whether a rematch waits for the user's answer.
func (m *playScreen) offered() bool { return m.shown.Rematch == play.RematchReceived && !m.rematching }

// A question is asked before a game is lost. Each is named by the word that asks it.
type question string

const (
	noQuestion question = ""
	resigning  question = "resign"
	leaving    question = "quit"
)

// press takes a key. In the middle of typing a letter is only ever a letter.
func (m *playScreen) press(msg tea.KeyPressMsg) tea.Cmd {
	key := strings.ToLower(msg.String())
	m.note = ""
	step, isArrow := arrows[key]
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case m.asking != noQuestion:
		return m.answer(key, msg.Text)
	case key == "ctrl+r", key == "r" && m.lettersFree():
		return m.resignOrRematch(msg.Text)
	case key == "esc" && m.typed == "", key == "q" && m.lettersFree():
		return m.leave(msg.Text)
	case key == "ctrl+d":
		return m.offerOrAcceptDraw()
	case key == "?":
		return m.askForHint()
	case key == "ctrl+u":
		return m.undo()
	case key == "ctrl+s":
		m.save()
	case key == "n" && m.lettersFree() && m.offered():
		return m.decline()
	case isArrow && !m.playing():
		m.scroll(m.shown.Rules.Size, step)
	case isArrow:
		m.typed = ""
		m.focusOn(m.shown.Rules.Size, engine.Cell{Row: m.focus.Row + step.Row, Col: m.focus.Col + step.Col})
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

// resignOrRematch and leave are given the letter that asked for them, if one did.
func (m *playScreen) resignOrRematch(letter string) tea.Cmd {
	m.typed = ""
	if m.canRematch() {
		return m.rematch()
	} else if m.shown.Seated() && !m.shown.Over() {
		m.asking, m.typed = resigning, letter
	}
	return nil
}

// leave asks first if the game would be gone for good.
func (m *playScreen) leave(letter string) tea.Cmd {
	if m.options.Resume == nil && m.playing() && m.shown.MoveCount > m.shown.OpeningMoveCount && m.savedVersion != m.shown.Version {
		m.asking, m.typed = leaving, letter
		return nil
	}
	return tea.Quit
}

// answer takes a key while a question stands. The question goes on standing while its
// word is being spelt out. Any other word withdraws it, and goes on being typed.
func (m *playScreen) answer(key, text string) tea.Cmd {
	asked := m.asking
	word := strings.ToLower(m.typed)
	switch {
	case text != "" && word != "" && strings.HasPrefix(string(asked), word+key):
		m.typed += text
		return nil
	case asked == leaving && key == "q" && m.lettersFree():
		return nil
	case key == "enter" && word == string(asked):
		m.typed = ""
		return nil
	case len(word) > 1 && word != string(asked) || text != "" && key != "y" && key != "n":
		m.asking = noQuestion
		m.typeText(text)
		return nil
	}
	m.asking, m.typed = noQuestion, ""
	switch {
	case key != "y":
		return nil
	case asked == leaving:
		return tea.Quit
	default:
		return m.resign()
	}
}

// typeText adds to the cell being typed, and moves the cursor to it.
func (m *playScreen) typeText(text string) {
	for _, c := range text {
		if c >= ' ' && c <= '~' && len(m.typed) < maxTyped {
			m.typed += string(c)
		}
	}
	if cell, err := m.cells().Parse(m.typed); err == nil && m.cells().Contains(cell) {
		m.focusOn(m.shown.Rules.Size, cell)
	}
}

func (m *playScreen) submit() tea.Cmd {
	text := strings.ToLower(strings.TrimSpace(m.typed))
	m.typed = ""
	switch {
	case text == string(leaving):
		return m.leave("")
	case text == "undo":
		return m.undo()
	case text == "save":
		m.save()
		return nil
	case !m.playing():
		return nil
	case text == "hint":
		return m.askForHint()
	case text == "draw":
		return m.offerOrAcceptDraw()
	case text == string(resigning):
		return m.resignOrRematch("")
	case text == "":
		return m.move(m.focus)
	}
	cell, err := m.cells().Parse(text)
	if err != nil {
		m.note = words.Refusal(err)
		return nil
	}
	return m.move(cell)
}

func (m *playScreen) click(mouse tea.Mouse) tea.Cmd {
	cell, ok := m.cellAt(m.shown.Rules.Size, mouse)
	if !ok || mouse.Button != tea.MouseLeft || !m.playing() || m.asking != noQuestion {
		return nil
	}
	m.typed, m.note = "", ""
	m.focusOn(m.shown.Rules.Size, cell)
	return m.move(cell)
}
