package screen

import (
	"cmp"
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Continuation is the user's request to start a new game from a position in a replay.
type Continuation struct {
	// Moves is the number of the replayed game's moves that the new game starts with.
	Moves int
	// If Computer is not zero, the opponent is the computer at that level. If Invite is true, the opponent is a friend
	// who is invited to a game on a server. Otherwise the opponent is a friend at the same keyboard.
	Computer bot.Level
	Invite   bool
}

// opponents maps each key of the opponent prompt to the choice that it selects.
var opponents = map[string]Continuation{
	"e": {Computer: bot.Easy}, "m": {Computer: bot.Medium}, "h": {Computer: bot.Hard}, "x": {Computer: bot.Expert},
	"k": {}, "i": {Invite: true},
}

// replay is the screen for stepping through a game.
type replay struct {
	canvas
	ctx  context.Context
	game *play.Replay
	step int
	// While a forced win is shown, played holds the actual game and fork is the step at which the two diverge.
	// Otherwise played is nil.
	played *play.Replay
	fork   int
	// asking is true while the user is choosing an opponent. continuation is the user's choice.
	asking       bool
	continuation *Continuation
}

// newReplay returns a replay screen that starts at the empty board, or at the turning point of an analyzed game.
func newReplay(ctx context.Context, t Terminal, game *play.Replay) *replay {
	m := &replay{canvas: newCanvas(t), ctx: ctx, game: game}
	if game.Analyses != nil {
		m.graphLines = 1
		m.goTo(game.TurningPoint())
	}
	return m
}

func (m *replay) Init() tea.Cmd { return nil }

func (m *replay) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.resizeOrScroll(msg, m.game.Last().Rules)
	if cmd := suspendCmd(msg); cmd != nil {
		return m, cmd
	}
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return m, m.press(key.String())
	}
	return m, nil
}

func (m *replay) press(key string) tea.Cmd {
	if m.asking && key != "ctrl+c" {
		m.asking = false
		choice, chosen := opponents[key]
		if !chosen {
			return nil
		}
		choice.Moves = m.step
		m.continuation = &choice
		return tea.Quit
	}
	if m.played != nil && (key == "f" || key == "esc") {
		m.game, m.played = m.played, nil
		m.goTo(m.fork)
		return nil
	}
	switch key {
	case "q", "esc", "ctrl+c":
		return tea.Quit
	case "f":
		m.followForcedWin()
	case "p":
		m.asking = m.playable()
	case "right", "space", "enter":
		m.goTo(m.step + 1)
	case "left", "backspace":
		m.goTo(m.step - 1)
	case "home", "up":
		m.goTo(0)
	case "end", "down":
		m.goTo(len(m.game.Steps))
	}
	return nil
}

func (m *replay) followForcedWin() {
	if m.game.ForcedWin(m.step) == nil {
		return
	}
	// Variation fails only when the program is exiting.
	if variation, err := m.game.Variation(m.ctx, m.step); err == nil {
		m.game, m.played, m.fork = variation, m.game, m.step
		m.goTo(m.step + 1)
	}
}

// playable reports whether a new game can start from the position that is shown.
func (m *replay) playable() bool {
	ending := m.game.Steps[m.step].Ending
	return m.played == nil && ending != client.ByLine && ending != client.ByFullBoard
}

func (m *replay) goTo(step int) {
	m.step = max(0, min(step, len(m.game.Steps)-1))
	p := m.game.Steps[m.step]
	m.focusOn(p.Rules, p.LastMove.Cell)
}

func (m *replay) View() tea.View {
	p := m.game.Steps[m.step]
	last := len(m.game.Steps) - 1
	lastMove, choice := words.ReplayedMove(p, m.notation)
	state := words.State(p, m.notation)
	s := scene{
		Position: p,
		list:     m.game.Last().Moves,
		status:   fmt.Sprintf("move %d of %d", m.step, last),
		state:    cmp.Or(lastMove, state),
		note:     cmp.Or(choice, words.Mistake(m.game, m.step, m.notation)),
		keys: []keyHint{
			{long: "q quit"},
			{long: m.directions[2] + " back"},
			{m.directions[3] + " forward", m.directions[3] + " next"},
		},
	}
	if p.Rules.Clock.Initial != 0 {
		s.tags[engine.X] = " " + words.Time(p.XTimeLeft)
		s.tags[engine.O] = " " + words.Time(p.OTimeLeft)
	}
	if m.played != nil {
		caption := fmt.Sprintf("Showing the forced win after move %d, not the actual game.", m.fork)
		s.graph = []string{m.centered(caption)}
		s.keys = append(s.keys, keyHint{"f back to the game", "f game"})
	} else if m.game.Analyses != nil {
		s.graph = []string{m.centered(m.graph(m.game.Analyses, m.step))}
	}
	if m.game.ForcedWin(m.step) != nil {
		s.keys = append(s.keys, keyHint{"f follow the forced win", "f forced win"})
	}
	if m.playable() {
		s.keys = append(s.keys, keyHint{"p play from here", "p play"})
	}
	s.keys = append(s.keys, keyHint{"home first", "home"}, keyHint{"end last", "end"})
	switch {
	case m.asking:
		s.state = "Play from here. Which opponent?"
		s.note = "The computer: e easy, m medium, h hard, x expert"
		s.keys = []keyHint{
			{"A friend: k at this keyboard, i by invitation", "k same keyboard, i invite"},
			{long: "esc back"},
		}
	case m.step == last:
		s.state = state
		losingMove := words.Mistake(m.game, m.game.LosingMove(), m.notation)
		s.note = cmp.Or(words.Sanitize(m.game.Note), losingMove, s.note, lastMove)
	case m.step == 0:
		s.note = words.Sanitize(m.game.Note)
	}
	return m.draw(s)
}
