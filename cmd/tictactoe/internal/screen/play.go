package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

// tickInterval is how often the countdown is drawn again.
const tickInterval = 250 * time.Millisecond

// playScreen is the screen for playing and watching. Its keys are in keys.go and
// its looks in view.go.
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
	score           score

	typed  string
	note   string
	asking question
	// sending is the move that is on its way, if any. Its Mark is None otherwise.
	sending    engine.Move
	rematching bool
	away       bool
	failure    error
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
	connectionMsg struct{ err error }
	tickMsg       struct{}
)

func newPlayScreen(ctx context.Context, t Terminal, game play.Game, options play.Options) *playScreen {
	return &playScreen{canvas: newCanvas(t), ctx: ctx, game: game, options: options}
}

func (m *playScreen) Init() tea.Cmd { return tea.Batch(m.watch(), m.tick()) }

func (m *playScreen) watch() tea.Cmd {
	var ctx context.Context
	ctx, m.stopWatching = context.WithCancel(m.ctx)
	m.updates = play.Updates(ctx, m.game, true)
	return m.nextUpdate()
}

func (m *playScreen) nextUpdate() tea.Cmd {
	round, updates := m.round, m.updates
	return func() tea.Msg {
		if u, ok := <-updates; ok {
			return updateMsg{round, u}
		}
		return nil
	}
}

// tick keeps the countdown moving. Offline there is none.
func (m *playScreen) tick() tea.Cmd {
	if m.options.Connection == nil {
		return nil
	}
	return tea.Every(tickInterval, func(time.Time) tea.Msg { return tickMsg{} })
}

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
		return m, tea.Batch(m.show(msg.Position), m.nextUpdate())
	case replyMsg:
		if msg.Err != nil {
			m.sending = engine.Move{}
			m.note = words.Refusal(msg.Err)
		} else if msg.round == m.round {
			return m, m.show(msg.Position)
		}
	case rematchMsg:
		return m, m.startRematch(msg)
	case connectionMsg:
		m.away = msg.err != nil
	case tickMsg:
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
	if p.Over() && !before.Over() {
		m.score.count(p)
	}
	// A yes that was meant to call the game off must not resign it.
	if m.asking != noQuestion && (p.Over() || p.Waiting() != before.Waiting()) {
		m.asking = noQuestion
	}
	size := p.Rules.Size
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
	case before.Rematch == play.RematchSent && p.Rematch == play.RematchBegun:
		return m.rematch()
	case m.options.Bell.Rings(p):
		return tea.Raw("\a")
	default:
		return nil
	}
}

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
		m.note = m.sending.Cell.String() + " is still being sent, and is your move."
		return nil
	case !m.shown.MyTurn():
		m.note = "It is not your turn."
		return nil
	}
	m.sending = engine.Move{Mark: m.shown.Turn, Cell: cell}
	game := m.game
	return m.inBackground(func(ctx context.Context, from play.Position) (play.Position, error) {
		return game.Move(ctx, from, cell)
	})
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
	m.game = msg.game
	m.previous = m.shown
	m.shown = play.Position{}
	return m.watch()
}
