package e2e

import (
	"context"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A pane is a shell in a real terminal. The terminal is a tmux server with its own socket.
type pane struct {
	*account
	tmux, socket string
}

func newPane(a *account) *pane {
	p := &pane{a, testenv.Program(a.T, "tmux"), filepath.Join(a.home, "tmux")}
	p.do("new-session", "-d", "-x", "80", "-y", "24", "bash", "--norc")
	a.Cleanup(func() { p.do("kill-server") })
	return p
}

func (p *pane) do(args ...string) string {
	p.Helper()
	// Cleanup functions call this after the test's context has been canceled.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(p.Context()), wait.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.tmux, append([]string{"-u", "-S", p.socket}, args...)...)
	cmd.Env = p.env
	return strings.TrimSpace(string(must.Do(cmd.Output())(p)))
}

func (p *pane) press(keys ...string) { p.do(append([]string{"send-keys"}, keys...)...) }

func (p *pane) expectText(text string) {
	p.Helper()
	if !wait.Poll(wait.Timeout, func() bool { return strings.Contains(p.do("capture-pane", "-p"), text) }) {
		p.Fatalf("timed out waiting for %q in this terminal:\n%s", text, p.do("capture-pane", "-p"))
	}
}

func TestSuspendRestoresTerminalAndFgResumesGame(t *testing.T) {
	t.Parallel()
	p := newPane(newAccount(t))
	p.press("sh -c 'echo $$ >~/pid; exec tictactoe play'", "Enter")
	p.expectText("Player 1 (X) to move")
	stops := []func(){
		func() { p.press("C-z") },
		func() { p.do("run-shell", "kill -TSTP $(cat ~/pid)") },
	}
	for i, stop := range stops {
		stop()
		p.expectText("Stopped")
		if modes := p.do("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"); modes != "001" {
			t.Errorf("alternate screen, mouse and cursor flags: got %s, want 001", modes)
		}
		p.press("clear; fg", "Enter")
		p.expectText("to move")
		cell := "a" + strconv.Itoa(i+1)
		p.press(cell, "Enter")
		p.expectText("played " + cell)
	}
}

func TestTerminalShowsRematchStatus(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	first := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(bo.JoinGame(ctx, first))(t)
	must.Do(bo.Resign(ctx, first))(t)
	p := newPane(s.user())
	p.press("tictactoe join "+first+" --token "+ada.Token(), "Enter")
	p.expectText("r rematch")
	next := must.Do(bo.Rematch(ctx, first))(t).Game.ID
	p.expectText("Your opponent has offered a rematch.")
	must.Do(ada.Rematch(ctx, first))(t) // The player accepts on another device.
	p.expectText("The rematch has started.")
	p.press("n")
	p.expectText("Typed: n_")
	p.press("Enter", "r")
	p.expectText("bo (X) to move")

	must.Do(bo.Resign(ctx, next))(t)
	must.Do(bo.Rematch(ctx, next))(t)
	p.expectText("n decline")
	p.press("n")
	p.expectText("You declined the rematch.")
}

func TestRematchCanBeOfferedAgainBetweenTerminals(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(bo.JoinGame(ctx, id))(t)
	must.Do(bo.Resign(ctx, id))(t)
	open := func(c *client.Client) *pane {
		p := newPane(s.user())
		p.press("tictactoe join "+id+" --token "+c.Token(), "Enter")
		p.expectText("r rematch")
		return p
	}
	offer := func(from, to *pane) {
		from.press("r")
		from.expectText("r withdraw the offer")
		to.expectText("Your opponent has offered a rematch.")
	}
	a, b := open(ada), open(bo)
	for range 2 {
		offer(a, b)
		b.press("n")
		a.expectText("Your opponent declined the rematch.")
		b.expectText("You declined the rematch.")
		offer(b, a)
		b.press("r", "y")
		a.expectText("Your opponent withdrew the rematch offer.")
		b.expectText("You withdrew your rematch offer.")
	}
	offer(b, a)
	a.press("r")
	a.expectText("bo (X) to move")
	b.expectText("Your move (X)")
	b.expectText("score 0-1")
}

func TestRevokedKeyGetsNoAdviceToResume(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada := s.player("ada")
	id := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(s.player("bo").JoinGame(ctx, id))(t)
	p := newPane(s.user())
	p.press("tictactoe join "+id+" --token "+ada.Token(), "Enter")
	p.expectText("Your move (X)")
	must.NoError(t, ada.ReplaceToken(ctx, nil))
	p.expectText("your player key was revoked")
	if text := p.do("capture-pane", "-p"); strings.Contains(text, "To resume") {
		t.Errorf("the terminal advises the user to resume the game:\n%s", text)
	}
}
