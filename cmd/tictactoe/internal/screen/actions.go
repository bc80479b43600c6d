package screen

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// inBackground makes a call in the background, from the position that is shown.
func (m *playScreen) inBackground(call func(context.Context, play.Position) (play.Position, error)) tea.Cmd {
	round, from := m.round, m.shown
	return func() tea.Msg {
		p, err := call(m.ctx, from)
		return replyMsg{round, play.Update{Position: p, Err: err}}
	}
}

func (m *playScreen) move(cell engine.Cell) tea.Cmd {
	switch {
	case m.sending.Mark != engine.None:
		m.note = "Your move " + m.cells().Name(m.sending.Cell) + " is still being sent."
		return nil
	case !m.shown.MyTurn():
		m.note = "It is not your turn."
		return nil
	}
	cells, game, offerDraw := m.cells(), m.game, m.offering
	if err := m.shown.Check(cell); err != nil {
		m.note = words.Refusal(cells.Restate(err, cell))
		return nil
	}
	m.sending = engine.Move{Mark: m.shown.Turn, Cell: cell}
	return m.inBackground(func(ctx context.Context, from play.Position) (play.Position, error) {
		p, err := game.Move(ctx, from, cell, offerDraw)
		return p, cells.Restate(err, cell)
	})
}

// offerOrAcceptDraw accepts a draw that is on offer. Otherwise it makes the next move offer one, or no longer.
func (m *playScreen) offerOrAcceptDraw() tea.Cmd {
	m.typed = ""
	if m.shown.DrawOffered() {
		return m.inBackground(m.game.AcceptDraw)
	}
	m.offering = !m.offering && m.playing()
	return nil
}

func (m *playScreen) askForHint() tea.Cmd {
	m.typed = ""
	round, from := m.round, m.shown
	return func() tea.Msg {
		cell, err := from.Hint(m.ctx)
		return hintMsg{round, from.Version, cell, err}
	}
}

// showHint puts the cursor on the computer's choice, unless the game has moved on.
func (m *playScreen) showHint(msg hintMsg) {
	if msg.err != nil {
		m.note = words.Refusal(msg.err)
	} else if msg.round == m.round && msg.version == m.shown.Version {
		m.note = words.Hint(msg.cell, m.cells())
		m.focusOn(m.shown.Rules.Size, msg.cell)
	}
}

func (m *playScreen) undo() tea.Cmd {
	m.typed = ""
	return m.inBackground(m.game.Undo)
}

func (m *playScreen) save() {
	m.typed = ""
	file, err := m.game.Save()
	if err != nil {
		m.note = words.Refusal(err)
		return
	}
	m.note = "Saved as " + file + "."
	m.savedWords = words.Saved(m.options, file, m.shown.Over())
	m.savedVersion = m.shown.Version
}

func (m *playScreen) resign() tea.Cmd { return m.inBackground(m.game.Resign) }

func (m *playScreen) decline() tea.Cmd {
	game := m.game
	return m.inBackground(func(ctx context.Context, from play.Position) (play.Position, error) {
		return from, game.Decline(ctx, from)
	})
}

func (m *playScreen) rematch() tea.Cmd {
	if m.rematching {
		return nil
	}
	m.rematching = true
	game := m.game
	return func() tea.Msg {
		next, err := game.Rematch(m.ctx)
		return rematchMsg{next, err}
	}
}

func (m *playScreen) startRematch(msg rematchMsg) tea.Cmd {
	m.rematching = false
	if msg.err != nil {
		m.note = words.Refusal(msg.err)
		return nil
	}
	m.stopWatching()
	m.round++
	m.savedVersion = 0
	m.game = msg.game
	m.previous = m.shown
	m.shown, m.watched = play.Position{}, play.Position{}
	return m.watch()
}
