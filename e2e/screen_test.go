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

// A pane is a shell in a real terminal, which is tmux on a socket of its own.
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
	// Cleanups run after the test's context has ended.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(p.Context()), wait.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.tmux, append([]string{"-u", "-S", p.socket}, args...)...)
	cmd.Env = p.env
	return strings.TrimSpace(string(must.Do(cmd.Output())(p)))
}

func (p *pane) press(keys ...string) { p.do(append([]string{"send-keys"}, keys...)...) }

func (p *pane) sees(text string) {
	p.Helper()
	if !wait.Poll(wait.Timeout, func() bool { return strings.Contains(p.do("capture-pane", "-p"), text) }) {
		p.Fatalf("timed out waiting for %q in this terminal:\n%s", text, p.do("capture-pane", "-p"))
	}
}

func TestSuspendingRestoresTheTerminalAndFgTheGame(t *testing.T) {
	t.Parallel()
	p := newPane(newAccount(t))
	p.press("sh -c 'echo $$ >~/pid; exec tictactoe play'", "Enter")
	p.sees("Player 1 (X) to move")
	stops := []func(){
		func() { p.press("C-z") },
		func() { p.do("run-shell", "kill -TSTP $(cat ~/pid)") },
	}
	for i, stop := range stops {
		stop()
		p.sees("Stopped")
		if modes := p.do("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"); modes != "001" {
			t.Errorf("the alternate screen, the mouse and the cursor are %s", modes)
		}
		p.press("clear; fg", "Enter")
		p.sees("to move")
		cell := "a" + strconv.Itoa(i+1)
		p.press(cell, "Enter")
		p.sees("played " + cell)
	}
}

func TestAFinishedGameKnowsWhereItsRematchStands(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	first := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(bo.JoinGame(ctx, first))(t)
	must.Do(bo.Resign(ctx, first))(t)
	p := newPane(s.user())
	p.press("tictactoe join "+first+" --token "+ada.Token(), "Enter")
	p.sees("r rematch")
	next := must.Do(bo.Rematch(ctx, first))(t).Game.ID
	p.sees("A rematch is on offer.")
	must.Do(ada.Rematch(ctx, first))(t) // She accepts on another device.
	p.sees("The rematch has begun.")
	p.press("n")
	p.sees("Typed: n_")
	p.press("Enter", "r")
	p.sees("bo (X) to move")

	must.Do(bo.Resign(ctx, next))(t)
	must.Do(bo.Rematch(ctx, next))(t)
	p.sees("n decline")
	p.press("n")
	p.sees("The rematch was declined or called off.")
}
