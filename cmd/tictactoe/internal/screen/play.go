package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// The screen is drawn again after tickInterval, or after clockInterval while a clock runs.
const (
	tickInterval  = 250 * time.Millisecond
	clockInterval = 100 * time.Millisecond
)

// playScreen is the screen for playing and watching. Its keys are in keys.go, what
// they do in actions.go, and its looks in view.go.
type playScreen struct {
	canvas
	ctx     context.Context
	game    play.Game
	options play.Options

	// round counts rematches, so that news of an earlier game is dropped.
	round        int
	stopWatching context.CancelFunc
	updates      <-chan play.Update
	// shown is the latest position, and previous is the end of the game before.
	shown, previous play.Position
	// watched is the latest position from the running watch, which knows who is connected.
	watched play.Position
	score   score

	typed  string
	note   string
	asking question
	// sending is the move that is on its way, if any. Its Mark is None otherwise.
	sending engine.Move
	// offering says that the next move is to offer a draw.
	offering bool
	// savedWords tell of the last save, and savedVersion is how far this one had got then.
	savedWords   string
	savedVersion int
	rematching   bool
	tickDue      bool
	away         bool
	failure      error
}

type (
	updateMsg struct {
		round int
		play.Update
	}
	replyMsg struct {
		round int
		play.Update
	}
	rematchMsg struct {
		game play.Game
		err  error
	}
	hintMsg struct {
		round, version int
		cell           engine.Cell
		err            error
	}
	watchEndedMsg struct{ round int }
	connectionMsg struct{ err error }
	tickMsg       struct{}
)

func newPlayScreen(ctx context.Context, t Terminal, game play.Game, options play.Options) *playScreen {
	return &playScreen{canvas: newCanvas(t), ctx: ctx, game: game, options: options}
}

func (m *playScreen) Init() tea.Cmd { return m.watch() }

func (m *playScreen) watch() tea.Cmd {
	var ctx context.Context
	ctx, m.stopWatching = context.WithCancel(m.ctx)
	m.updates = play.Updates(ctx, m.game, !m.options.Once)
	return m.nextUpdate()
}

func (m *playScreen) nextUpdate() tea.Cmd {
	round, updates := m.round, m.updates
	return func() tea.Msg {
		if u, ok := <-updates; ok {
			return updateMsg{round, u}
		}
		return watchEndedMsg{round}
	}
}

// tick keeps the clocks moving.
func (m *playScreen) tick() tea.Cmd {
	if m.tickDue || m.shown.Deadline.IsZero() {
		return nil
	}
	m.tickDue = true
	interval := tickInterval
	if m.shown.ClockRunning {
		interval = clockInterval
	}
	return tea.Every(interval, func(time.Time) tea.Msg { return tickMsg{} })
}

func (m *playScreen) cells() notation.Notation { return m.notation.On(m.shown.Rules.Size) }

func (m *playScreen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.resizeOrScroll(msg, m.shown.Rules.Size)
	if cmd := suspension(msg); cmd != nil {
		return m, cmd
	}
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
		} else if msg.Err != nil {
			m.failure = msg.Err
			return m, tea.Quit
		}
		m.watched = msg.Position
		return m, tea.Batch(m.show(msg.Position), m.nextUpdate(), m.tick())
	case watchEndedMsg:
		if msg.round == m.round {
			m.watched = play.Position{}
		}
	case replyMsg:
		if msg.Err != nil {
			m.sending = engine.Move{}
			m.note = words.Refusal(msg.Err)
		} else if msg.round == m.round {
			return m, m.show(msg.Position)
		}
	case rematchMsg:
		return m, m.startRematch(msg)
	case hintMsg:
		m.showHint(msg)
	case connectionMsg:
		m.away = msg.err != nil
	case tickMsg:
		m.tickDue = false
		return m, m.tick()
	}
	return m, nil
}

// show moves on to p, unless it is old news.
func (m *playScreen) show(p play.Position) tea.Cmd {
	before := m.shown
	if p.Version < before.Version || p.Version == before.Version && p.Rematch <= before.Rematch {
		return nil
	}
	m.shown = p
	m.note = ""
	m.sending = engine.Move{}
	if p.DrawOffer != engine.None || p.Over() {
		m.offering = false
	}
	if p.Over() && !before.Over() {
		m.score.count(p, 1)
	} else if before.Over() && !p.Over() { // The ending has been undone.
		m.score.count(before, -1)
	}
	// A yes that was meant to call the game off must not resign it.
	if m.asking != noQuestion && (p.Over() || p.Waiting() != before.Waiting()) {
		m.asking = noQuestion
	}
	size := p.Rules.Size
	if p.MoveCount < before.MoveCount {
		m.note = words.TakenBack(before, p)
	}
	if m.round == 0 && (before.Version == 0 || before.Waiting()) {
		m.note = m.options.Notice
	}
	if before.Version == 0 {
		g, _, _, _ := m.layout(size)
		m.corner = engine.Cell{Row: (size - g.Rows) / 2, Col: (size - g.Cols) / 2}
		m.focusOn(size, engine.Cell{Row: size / 2, Col: size / 2})
	}
	// The cursor stays where it was left, unless the move is out of sight.
	if p.MoveCount > before.MoveCount && m.typed == "" {
		if g, _, _, _ := m.layout(size); g.Reveal(g.Corner, p.LastMove.Cell).Corner != g.Corner {
			m.focusOn(size, p.LastMove.Cell)
		}
	}
	switch {
	case p.Over() && m.options.Once:
		return tea.Quit
	case before.Rematch == play.RematchSent && p.Rematch == play.RematchBegun:
		return m.rematch()
	case m.options.Bell.Rings(p):
		return tea.Raw("\a")
	default:
		return nil
	}
}
