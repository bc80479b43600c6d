package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const pasteable = `(?m)^  \S*tictactoe (join .*)$`

func TestTwoTerminalsPlayThroughCrashes(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	x := a.start("new")
	join := strings.Fields(x.expect(pasteable))
	invite := join[1]

	// The newcomer's mistake: the same account, and no other name.
	wantIn(t, a.run(0, "join", invite), "You already hold X", strings.Join(join, " "))
	wantIn(t, a.run(1, "move", invite, "b2"), "waiting for an opponent", strings.Join(join, " "))

	o, spectator := a.start(join...), newAccount(t).start("watch", invite)
	x.send("b2")
	o.expect(`ada \(X\) played b2`)
	o.send("b2")
	o.expect(`b2 is already taken by X.\nYour move`)
	o.send("a1")
	x.expect(`guest \(O\) played a1`)
	spectator.expect(`played a1`)

	s.kill()
	x.expect("reconnecting")
	x.send("a2") // while nobody is there to take it
	s.start()
	o.expect(`(?s)reconnecting.*played a2`)

	o.signal(os.Interrupt)
	resume := strings.Fields(o.expect(pasteable))
	o.wait(0)
	o = a.start(resume...)
	o.send("c3")
	x.expect("played c3")

	x.kill()
	x = a.start("join", strings.ToUpper(invite[strings.Index(invite, "/")+1:]))
	x.send("c2")
	wantIn(t, x.wait(0), "You (X) won with the line from a2 to c2.")
	wantIn(t, o.wait(0), "ada (X) won")
	if seen := spectator.wait(0); strings.Count(seen, "played a2") != 1 || !strings.Contains(seen, "ada (X) won") {
		t.Errorf("the spectator saw:\n%s", seen)
	}
	wantIn(t, a.run(0, "replay", invite), "Move 4, O at c3, threw the game away: c2 would have held the draw.")
	wantIn(t, a.run(0, "replay", invite, "--json"), `"status":"GAME_STATUS_X_WON"`, `"moves":[{"row":1,"col":1,"mark":"MARK_X"},`)
}

func TestTokensLookAfterThemselves(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	a.run(0, "new")
	files := must.Do(filepath.Glob(filepath.Join(a.home, "*", "tictactoe", "tokens", "*")))(t)
	if len(files) != 1 || must.Do(os.Stat(files[0]))(t).Mode().Perm() != 0o600 {
		t.Errorf("the token is not in one private file: %q", files)
	}

	s.kill()
	s.args = append(s.args, "--db", "wiped.db")
	s.start()
	wantIn(t, a.run(0, "games", "mine"), "No games")

	s.args = s.args[:len(s.args)-2] // The old token is still good for the old data.
	s.crashAndRestart()
	wantIn(t, a.run(0, "games", "mine", "--server", strings.Replace(s.addr, "127.0.0.1", "localhost", 1)), "waiting")
}
