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
	s := scene{
		Position: m.board(), cursor: m.playing(),
		state: words.State(m.shown, m.notation), note: m.noteLine(), keys: m.keys(),
	}
	s.list, s.Draft, s.caption = s.Moves, m.draft, m.swap2Caption()
	clocks := m.readClocks()
	s.tags[engine.X] = m.tag(engine.X, clocks)
	s.tags[engine.O] = m.tag(engine.O, clocks)
	if clocks.countdown != nil {
		s.state = m.withCountdown(s.state, clocks.countdown)
	}
	var status []string
	if m.score.games > 0 && m.shown.Seated() {
		status = append(status, m.score.brief(m.board()))
	}
	if m.outage != nil {
		status = append(status, "reconnecting")
	} else if m.options.Connection != nil {
		status = append(status, "connected")
	}
	s.status = strings.Join(status, m.dot)

	switch {
	case m.rematchUnaccepted():
		s.state = "Waiting for " + words.Name(m.previous, m.previous.Side.Opponent()) + " to accept the rematch."
	case m.shown.Waiting():
		s.panel = m.options.Invitation
	}
	return m.draw(s)
}

// tag returns the text after a player's name: a marker if the player is disconnected, and the player's clock.
func (m *playScreen) tag(side engine.Mark, clocks clockReading) (tag string) {
	// The watch might not have seen a swap yet.
	watchedSide := m.watched.Swap2.CurrentSide(m.shown.Swap2.StartingSide(side))
	if connected, known := m.watched.Connected(watchedSide); known && !connected {
		tag = " [away]"
	}
	if m.board().Rules.Clock.Initial != 0 {
		tag += " " + words.Time(clocks.timeLeft[side])
	}
	return tag
}

// rematchUnaccepted reports whether the current game is a rematch that the opponent has not accepted.
func (m *playScreen) rematchUnaccepted() bool {
	return m.generation > 0 && (m.shown.X.ID == "" || m.shown.O.ID == "")
}

// board returns the position to draw. Until a rematch starts, that is the final position of the previous game.
func (m *playScreen) board() play.Position {
	if m.rematchUnaccepted() {
		return m.previous
	}
	return m.shown
}

// noteLine returns the most important message to show below the game's state.
func (m *playScreen) noteLine() string {
	switch {
	case m.asking == leaving && m.shown.TournamentID != "":
		return "Leave? Your time will keep running."
	case m.asking == leaving:
		return "Leave without saving?"
	case m.asking == resigning && m.rematchUnaccepted():
		return "Withdraw your rematch offer?"
	case m.asking == resigning && m.shown.Waiting():
		return "Cancel this game?"
	case m.asking == resigning:
		return "Resign this game?"
	case m.typed != "" && m.playing() && !m.shown.InOpening():
		return "Cell: " + m.typed + "_"
	case m.typed != "":
		return "Typed: " + m.typed + "_"
	case m.note != "":
		return m.note
	case m.outage != nil:
		return m.outageNote()
	case m.shown.OutOfRematchOffers():
		return rematchNotes[m.shown.Rematch] + " No more rematches can be offered."
	case m.shown.Rematch != play.NoRematch && !m.rematching:
		return rematchNotes[m.shown.Rematch]
	case m.shown.InOpening():
		return m.stepNote()
	case m.offering:
		return strings.TrimSpace(words.MoveSince(m.before, m.shown, m.notation) + " Your next move offers a draw.")
	default:
		return words.MoveSince(m.before, m.shown, m.notation)
	}
}

var rematchNotes = map[play.Rematch]string{
	play.RematchSent:                "You have offered a rematch.",
	play.RematchReceived:            "Your opponent has offered a rematch.",
	play.RematchStarted:             "The rematch has started.",
	play.RematchDeclinedByUser:      "You declined the rematch.",
	play.RematchDeclinedByOpponent:  "Your opponent declined the rematch.",
	play.RematchWithdrawnByUser:     "You withdrew your rematch offer.",
	play.RematchWithdrawnByOpponent: "Your opponent withdrew the rematch offer.",
	play.RematchExpired:             "The rematch offer expired.",
}

// keys returns hints for the keys that are currently available, most important first.
func (m *playScreen) keys() []keyHint {
	resign, quit := keyHint{long: "r resign"}, keyHint{long: "q quit"}
	if !m.letterKeysEnabled() {
		resign, quit = keyHint{long: "^r resign"}, keyHint{long: "esc quit"}
	}
	draw := keyHint{"^d offer draw", "^d draw"}
	if m.offering {
		draw = keyHint{"^d cancel draw offer", "^d no draw"}
	}
	var offline, moveHint []keyHint
	if m.shown.CanHint() {
		moveHint = []keyHint{{long: "? hint"}}
	}
	if m.options.Connection == nil {
		offline = []keyHint{{long: "^u undo"}, {long: "^s save"}}
	}
	switch {
	case m.asking != noQuestion:
		return []keyHint{{long: "y yes"}, {long: "n no"}}
	case m.typed != "" && m.playing():
		return []keyHint{{long: "enter play"}, {long: "esc clear"}}
	case m.typed != "":
		return []keyHint{{long: "esc clear"}}
	case m.shown.DrawOffered():
		return []keyHint{{"^d accept the draw", "^d accept"}, {long: "make a move to decline"}, quit, resign}
	case m.playing() && m.shown.InOpening():
		return slices.Concat(m.stepKeys(), []keyHint{quit, resign}, offline, moveHint)
	case m.playing():
		return slices.Concat([]keyHint{quit, resign, selectCell, draw}, offline, moveHint)
	case m.rematchOffered():
		return []keyHint{{long: "r accept"}, {long: "n decline"}, quit}
	case m.canRematch() && m.shown.Rematch.Canceled():
		return []keyHint{{"r offer a new rematch", "r rematch"}, quit}
	case m.canRematch() && m.shown.Rematch != play.NoRematch:
		return []keyHint{{"r go to the rematch", "r rematch"}, quit}
	case m.canRematch():
		return append([]keyHint{{long: "r rematch"}, quit}, offline...)
	case m.rematchUnaccepted():
		return []keyHint{{"r withdraw the offer", "r withdraw"}, quit}
	case m.shown.Seated() && m.shown.Waiting():
		return []keyHint{{long: "r cancel game"}, quit}
	default:
		return []keyHint{quit}
	}
}
