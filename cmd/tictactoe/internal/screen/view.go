package screen

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func (m *playScreen) View() tea.View {
	if m.shown.Version == 0 {
		return tea.View{AltScreen: true}
	}
	s := scene{Position: m.board(), cursor: m.playing(), state: words.State(m.shown), note: m.noteLine(), keys: m.keys()}
	if clock := words.Clock(m.shown, m.options.Connection); clock != "" {
		s.state += " " + clock
	}
	var aside []string
	if m.score.games > 0 && m.shown.Seated() {
		aside = append(aside, m.score.brief(m.board()))
	}
	if m.away {
		aside = append(aside, "reconnecting")
	} else if m.options.Connection != nil {
		aside = append(aside, "connected")
	}
	s.aside = strings.Join(aside, m.dot)

	switch {
	case m.unanswered() && m.shown.Waiting():
		s.state = "Waiting for " + words.Name(m.previous, m.previous.Side.Opponent()) + " to accept the rematch."
	case m.unanswered():
		s.state = words.State(m.previous)
		s.note = "The rematch was declined or called off."
	case m.shown.Waiting():
		s.panel = m.options.Invitation
	}
	return m.draw(s)
}

// unanswered reports whether the game is a rematch that has not been accepted.
func (m *playScreen) unanswered() bool {
	return m.round > 0 && (m.shown.X.ID == "" || m.shown.O.ID == "")
}

// board returns the position worth seeing: until a rematch begins, the game before.
func (m *playScreen) board() play.Position {
	if m.unanswered() {
		return m.previous
	}
	return m.shown
}

// noteLine returns the most pressing thing to say.
func (m *playScreen) noteLine() string {
	switch {
	case m.confirming && m.shown.Waiting():
		return "Call this game off?"
	case m.confirming:
		return "Resign this game?"
	case m.typed != "":
		return "Cell: " + m.typed + "_"
	case m.note != "":
		return m.note
	case m.away:
		return "The server is away: reconnecting. Every move so far is safe."
	case m.offered():
		return "A rematch is on offer."
	default:
		return words.LastMove(m.shown)
	}
}

func (m *playScreen) keys() []string {
	resign, quit := "r resign", "q quit"
	if !m.lettersFree() {
		resign, quit = "ctrl+r resign", "esc quit"
	}
	switch {
	case m.confirming:
		return []string{"y yes", "n no"}
	case m.typed != "":
		return []string{"enter play", "esc clear"}
	case m.playing():
		return []string{quit, resign, "arrows+enter, click or type b2"}
	case m.offered():
		return []string{"r accept", "n decline", quit}
	case m.canRematch():
		return []string{"r rematch", quit}
	case m.shown.Seated() && m.shown.Waiting():
		return []string{"r call off", quit}
	default:
		return []string{quit}
	}
}
