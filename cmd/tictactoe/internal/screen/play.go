package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// play is the screen for playing and watching. Its keys are in keys.go and its
// looks in view.go.
type play struct {
	canvas
	table.Sitting
	ctx context.Context

	round        int // counts rematches, so that news of an earlier game is dropped
	stopWatching context.CancelFunc
	updates      <-chan table.Update
	shown        table.Position
	previous     table.Position // the end of the game before
	score        score

	typed      string
	note       string
	confirming bool // a resignation
	busy       bool // a call is under way
	declined   bool
	away       bool
	failure    error
}

type (
	updateMsg struct {
		round int
		table.Update
	}
	replyMsg struct {
		round int
		table.Update
	}
	rematchMsg struct {
		table table.Table
		err   error
	}
	linkMsg struct{ err error }
	tickMsg struct{}
)

func newPlay(ctx context.Context, t Terminal, s table.Sitting) *play {
	return &play{canvas: newCanvas(t), Sitting: s, ctx: ctx}
}

func (m *play) Init() tea.Cmd { return tea.Batch(m.watch(), m.tick()) }

func (m *play) watch() tea.Cmd {
	var ctx context.Context
	ctx, m.stopWatching = context.WithCancel(m.ctx)
	m.updates = table.Updates(ctx, m.Table, true)
	return m.nextUpdate()
}

func (m *play) nextUpdate() tea.Cmd {
	round, updates := m.round, m.updates
	return func() tea.Msg {
		if u, ok := <-updates; ok {
			return updateMsg{round, u}
		}
		return nil
	}
}

// tick keeps the countdown moving. Offline there is none.
func (m *play) tick() tea.Cmd {
	if m.Link == nil {
		return nil
	}
	return tea.Every(time.Second, func(time.Time) tea.Msg { return tickMsg{} })
}

func (m *play) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.follow(msg, m.shown.Rules.Size)
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m, m.press(msg)
	case tea.PasteMsg:
		m.typeText(msg.Content)
	case tea.MouseClickMsg:
		return m, m.click(msg.Mouse())
	case updateMsg:
		if msg.round != m.round || m.ctx.Err() != nil {
			break
		} else if m.failure = msg.Err; m.failure != nil {
			return m, tea.Quit
		}
		m.show(msg.Position)
		return m, m.nextUpdate()
	case replyMsg:
		if m.busy = false; msg.Err != nil {
			m.note = words.Refusal(msg.Err)
		} else if msg.round == m.round {
			m.show(msg.Position)
		}
	case rematchMsg:
		return m, m.startRematch(msg)
	case linkMsg:
		m.away = msg.err != nil
	case tickMsg:
		return m, m.tick()
	}
	return m, nil
}

// show moves on to p, unless it is old news.
func (m *play) show(p table.Position) {
	before := m.shown
	if p.Version <= before.Version {
		return
	}
	m.shown, m.note = p, ""
	if p.Over() && !before.Over() {
		m.score.count(p)
		m.typed, m.confirming = "", false
	}
	size := p.Rules.Size
	if before.Version == 0 {
		g, _, _, _ := m.layout(size)
		m.corner = engine.Cell{Row: (size - g.Rows) / 2, Col: (size - g.Cols) / 2}
		m.look(size, engine.Cell{Row: size / 2, Col: size / 2})
	}
	// The cursor stays where it was left, unless the move is out of sight.
	if p.MoveCount > before.MoveCount && m.typed == "" {
		if g, _, _, _ := m.layout(size); g.Reveal(g.Corner, p.LastMove.Cell).Corner != g.Corner {
			m.look(size, p.LastMove.Cell)
		}
	}
}

// ask makes a call in the background, one at a time.
func (m *play) ask(call func(context.Context, table.Table, table.Position) (table.Position, error)) tea.Cmd {
	if m.busy {
		return nil
	}
	m.busy = true
	round, t, from := m.round, m.Table, m.shown
	return func() tea.Msg {
		p, err := call(m.ctx, t, from)
		return replyMsg{round, table.Update{Position: p, Err: err}}
	}
}

func (m *play) move(cell engine.Cell) tea.Cmd {
	if !m.shown.MyTurn() {
		m.note = "It is not your turn."
		return nil
	}
	return m.ask(func(ctx context.Context, t table.Table, from table.Position) (table.Position, error) {
		return t.Move(ctx, from, cell)
	})
}

func (m *play) resign() tea.Cmd {
	return m.ask(func(ctx context.Context, t table.Table, _ table.Position) (table.Position, error) {
		return t.Resign(ctx)
	})
}

func (m *play) decline() tea.Cmd {
	m.declined = !m.busy
	return m.ask(func(ctx context.Context, t table.Table, from table.Position) (table.Position, error) {
		return from, t.Decline(ctx, from)
	})
}

func (m *play) rematch() tea.Cmd {
	if m.busy {
		return nil
	}
	m.busy = true
	t := m.Table
	return func() tea.Msg {
		next, err := t.Rematch(m.ctx)
		return rematchMsg{next, err}
	}
}

func (m *play) startRematch(msg rematchMsg) tea.Cmd {
	if m.busy = false; msg.err != nil {
		m.note = words.Refusal(msg.err)
		return nil
	}
	m.stopWatching()
	m.round++
	m.Table, m.previous, m.shown = msg.table, m.shown, table.Position{}
	return m.watch()
}
