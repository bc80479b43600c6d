//go:build linux

package e2e

import (
	"path"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPromptsMentionTheByeAndEndTheirLineAfterCtrlD(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	user := s.user()
	link := submatch(t, tournamentLink, user.run(0, "tournament", "new", "--format", "swiss", "--move-timeout", "1h"))
	for _, name := range []string{"bo", "cy", "di"} {
		must.Do(s.player(name).JoinTournament(wait.Context(t), path.Base(link), ""))(t)
	}
	user.run(0, "tournament", "start", link)
	p := newPane(user)
	for command, warning := range map[string]string{
		"finish": "di has the bye in round 1. If that round is cut short",
		"cancel": "di has the bye in round 1, which will score 0.",
	} {
		p.press("clear; tictactoe tournament "+command+" "+link+"; echo "+command+" status $?", "Enter")
		p.expectText(warning)
		p.expectText("[y/N]")
		p.press("C-d")
		p.expectText(command + " status 1")
		wantIn(t, p.do("capture-pane", "-p"), "[y/N]\ntictactoe: nothing was changed")
	}
}
