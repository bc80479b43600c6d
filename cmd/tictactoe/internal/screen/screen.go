// Package screen implements full-screen mode, for playing, watching and replaying games.
package screen

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// A Terminal holds the streams and settings of full-screen mode.
type Terminal struct {
	In       io.Reader
	Out      io.Writer
	ASCII    bool
	NoColor  bool
	Notation naming.Choice
}

// Play runs a game and its rematches until the user quits or ctx is done. It returns the last position shown, and
// any messages to print below that position.
func (t Terminal) Play(
	ctx context.Context, game play.Game, options play.Options,
) (last play.Position, exitMessages []string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := newPlayScreen(ctx, t, game, options)
	program := t.program(ctx, m)
	if options.Connection != nil {
		options.Connection.Listen(func(err error) { program.Send(connectionMsg{err}) })
	}
	err = run(program)
	if m.score.games > 1 {
		exitMessages = []string{m.score.String()}
	}
	exitMessages = append(exitMessages, m.saveMessage)
	if !errors.Is(m.failure, client.ErrInvalidToken) { // A game cannot be resumed with a revoked key.
		exitMessages = append(exitMessages, words.ResumeAdvice(options, m.shown))
	}
	return m.board(), exitMessages, errors.Join(err, m.failure)
}

// Replay lets the user step through a game. It returns the user's request to play from one of the positions, or nil
// if the user just quit.
func (t Terminal) Replay(ctx context.Context, r *play.Replay) (*Continuation, error) {
	m := newReplay(ctx, t, r)
	err := run(t.program(ctx, m))
	return m.continuation, err
}

func (t Terminal) program(ctx context.Context, m tea.Model) *tea.Program {
	// Signals already cancel ctx, so Bubble Tea does not need its own signal handler.
	return tea.NewProgram(m,
		tea.WithContext(ctx), tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithoutSignalHandler())
}

func run(p *tea.Program) error {
	defer relayStops(p)()
	if _, err := p.Run(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
