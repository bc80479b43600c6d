package screen

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// replay is the screen for stepping through a game.
type replay struct {
	canvas
	record *play.Record
	step   int
}

func (m *replay) Init() tea.Cmd { return nil }

func (m *replay) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.resizeOrScroll(msg, m.record.Last().Rules.Size)
	if cmd := suspension(msg); cmd != nil {
		return m, cmd
	}
	if key, ok := msg.(tea.KeyPressMsg); ok {
		switch key.String() {
		case "q", "esc", "ctrl+c":
			return m, tea.Quit
		case "right", "space", "enter":
			m.goTo(m.step + 1)
		case "left", "backspace":
			m.goTo(m.step - 1)
		case "home", "up":
			m.goTo(0)
		case "end", "down":
			m.goTo(len(m.record.Steps))
		}
	}
	return m, nil
}

func (m *replay) goTo(step int) {
	m.step = max(0, min(step, len(m.record.Steps)-1))
	p := m.record.Steps[m.step]
	m.focusOn(p.Rules.Size, p.LastMove.Cell)
}

func (m *replay) View() tea.View {
	p := m.record.Steps[m.step]
	last := len(m.record.Steps) - 1
	s := scene{
		Position: p,
		aside:    fmt.Sprintf("move %d of %d", m.step, last),
		state:    cmp.Or(words.LastMove(p), words.State(p)),
		note:     words.Slip(m.record, m.step),
		keys: []hint{
			{long: "q quit"}, {long: m.directions[2] + " back"}, {m.directions[3] + " forward", m.directions[3] + " on"},
			{"home first", "home"}, {"end last", "end"},
		},
	}
	if m.step == last {
		s.state = words.State(p)
		s.note = cmp.Or(words.Slip(m.record, m.record.Decisive()), s.note, words.LastMove(p))
	}
	return m.draw(s)
}
