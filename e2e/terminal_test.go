package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// joinCommand matches a "tictactoe join" command that is printed for the user to copy, and captures its arguments.
const joinCommand = `(?m)^  \S*tictactoe (join .*)$`

func TestTwoTerminalsPlayThroughCrashes(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	x := a.start("new")
	join := strings.Fields(x.expect(joinCommand))
	invite := join[1]

	// A new user often tries to join their own game from the same account, without choosing another name.
	wantIn(t, a.run(0, "join", invite), "You are already playing X", strings.Join(join, " "))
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
	x.expect("Reconnecting")
	x.send("a2") // This move is entered while the server is down.
	s.start()
	o.expect(`(?s)Reconnecting.*played a2`)

	o.signal(os.Interrupt)
	resume := strings.Fields(o.expect(joinCommand))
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
		t.Errorf("the spectator got:\n%s\nwant a2 exactly once, and a win for ada", seen)
	}
	wantIn(t, a.run(0, "replay", invite), "Move 4, O at c3, was the losing move: c2 would have held the draw.")
	wantIn(t, a.run(0, "replay", invite, "--json"),
		`"status":"GAME_STATUS_X_WON"`, `"moves":[{"row":1,"col":1,"mark":"MARK_X"},`)
}

func TestTokensAreSavedPrivatelyForEachDatabase(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	a.run(0, "new")
	files := must.Do(filepath.Glob(filepath.Join(a.home, "*", "tictactoe", "tokens", "*")))(t)
	if len(files) != 1 || must.Do(os.Stat(files[0]))(t).Mode().Perm() != 0o600 {
		t.Errorf("got the token files %q, want one file with mode 0600", files)
	}

	s.kill()
	s.args = append(s.args, "--db", "wiped.db")
	s.start()
	wantIn(t, a.run(0, "games", "mine"), "No games")

	s.args = s.args[:len(s.args)-2] // The first token must still work with the first database.
	s.crashAndRestart()
	otherAddress := strings.Replace(s.addr, "127.0.0.1", "localhost", 1)
	wantIn(t, a.run(0, "games", "mine", "--server", otherAddress), "waiting")
}
