// Package screen is the full-screen board, for playing, watching and replaying.
package screen

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Terminal is where the screen is shown.
type Terminal struct {
	In       io.Reader
	Out      io.Writer
	ASCII    bool
	NoColor  bool
	Notation notation.Style
}

// Play runs a game and its rematches until the user quits or ctx ends. It
// returns the last position shown, and any parting words to print below it.
func (t Terminal) Play(ctx context.Context, game play.Game, options play.Options) (last play.Position, parting []string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := newPlayScreen(ctx, t, game, options)
	program := t.program(ctx, m)
	if options.Connection != nil {
		options.Connection.Listen(func(err error) { program.Send(connectionMsg{err}) })
	}
	err = run(program)
	if m.score.games > 1 {
		parting = []string{m.score.String()}
	}
	return m.board(), append(parting, m.savedWords, words.Farewell(options, m.shown)), errors.Join(err, m.failure)
}

// Replay lets the user step through a game. It returns how they want to play on, or nil.
func (t Terminal) Replay(ctx context.Context, r *play.Replay) (*PlayOn, error) {
	m := newReplay(ctx, t, r)
	err := run(t.program(ctx, m))
	return m.playOn, err
}

func (t Terminal) program(ctx context.Context, m tea.Model) *tea.Program {
	// Signals end ctx, so the program need not listen for them too.
	return tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithoutSignalHandler())
}

func run(p *tea.Program) error {
	defer relayStops(p)()
	if _, err := p.Run(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
