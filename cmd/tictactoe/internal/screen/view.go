package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

func (m *playScreen) View() tea.View {
	if m.shown.Version == 0 {
		return tea.View{AltScreen: true}
	}
	s := scene{Position: m.board(), cursor: m.playing(), state: words.State(m.shown, m.notation), note: m.noteLine(), keys: m.keys()}
	s.list = s.Moves
	s.tags[engine.X] = m.tag(engine.X)
	s.tags[engine.O] = m.tag(engine.O)
	if countdown := words.Countdown(m.shown, m.options.Connection); countdown != "" {
		s.state += " " + countdown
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
		s.state = words.State(m.previous, m.notation)
		s.note = rematchNotes[play.RematchCalledOff]
	case m.shown.Waiting():
		s.panel = m.options.Invitation
	}
	return m.draw(s)
}

// tag returns what follows a player's name: whether they are gone, and their clock.
func (m *playScreen) tag(side engine.Mark) (tag string) {
	p, server := m.board(), m.options.Connection
	if there, known := m.watched.Connected(side); known && !there {
		tag = " [away]"
	}
	if p.Rules.Clock.Initial != 0 {
		tag += " " + words.Time(server.TimeLeft(p, side))
	}
	return tag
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
	case m.asking == leaving && m.shown.TournamentID != "":
		return "Leave? Your time will keep running."
	case m.asking == leaving:
		return "Leave without saving?"
	case m.asking == resigning && m.shown.Waiting():
		return "Cancel this game?"
	case m.asking == resigning:
		return "Resign this game?"
	case m.typed != "" && m.playing():
		return "Cell: " + m.typed + "_"
	case m.typed != "":
		return "Typed: " + m.typed + "_"
	case m.note != "":
		return m.note
	case m.away && m.sending.Mark != engine.None:
		return "Connection lost. " + m.cells().Name(m.sending.Cell) + " will be sent after reconnecting."
	case m.away:
		return "Connection lost. Reconnecting. All moves so far are saved."
	case m.shown.Rematch != play.NoRematch && !m.rematching:
		return rematchNotes[m.shown.Rematch]
	case m.offering:
		return strings.TrimSpace(words.LastMove(m.shown, m.notation) + " Your next move offers a draw.")
	default:
		return words.LastMove(m.shown, m.notation)
	}
}

var rematchNotes = map[play.Rematch]string{
	play.RematchSent:      "You have offered a rematch.",
	play.RematchReceived:  "Your opponent has offered a rematch.",
	play.RematchBegun:     "The rematch has begun.",
	play.RematchCalledOff: "The rematch was declined or canceled.",
}

// keys returns the keys that work, the most needed first.
func (m *playScreen) keys() []hint {
	resign, quit := hint{long: "r resign"}, hint{long: "q quit"}
	if !m.lettersFree() {
		resign, quit = hint{long: "^r resign"}, hint{long: "esc quit"}
	}
	draw := hint{"^d offer draw", "^d draw"}
	if m.offering {
		draw = hint{"^d cancel draw offer", "^d no draw"}
	}
	var offline, advice []hint
	if m.shown.MayHint() {
		advice = []hint{{long: "? hint"}}
	}
	if m.options.Connection == nil {
		offline = []hint{{long: "^u undo"}, {long: "^s save"}}
	}
	switch {
	case m.asking != noQuestion:
		return []hint{{long: "y yes"}, {long: "n no"}}
	case m.typed != "" && m.playing():
		return []hint{{long: "enter play"}, {long: "esc clear"}}
	case m.typed != "":
		return []hint{{long: "esc clear"}}
	case m.shown.DrawOffered():
		return []hint{{"^d accept the draw", "^d accept"}, {long: "move to decline"}, quit, resign}
	case m.playing():
		return slices.Concat([]hint{quit, resign, {"enter, click or type b2", "type b2"}, draw}, offline, advice)
	case m.offered():
		return []hint{{long: "r accept"}, {long: "n decline"}, quit}
	case m.canRematch() && m.shown.Rematch != play.NoRematch:
		return []hint{{"r go to the rematch", "r rematch"}, quit}
	case m.canRematch():
		return append([]hint{{long: "r rematch"}, quit}, offline...)
	case m.shown.Seated() && m.shown.Waiting():
		return []hint{{long: "r cancel game"}, quit}
	default:
		return []hint{quit}
	}
}
