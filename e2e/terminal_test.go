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

func TestCommandsForScripts(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a, b := s.user(), s.user()
	creator := a.start("new", "--listed", "--size", "4", "--win", "3", "--as", "o")
	invite := strings.Fields(creator.expect(pasteable))[1]
	id := strings.Split(invite, "/")[1]
	creator.send("quit")
	creator.wait(0)

	wantIn(t, b.run(0, "games"), id+"  4x4, 3 in a row  0      waiting")
	wantIn(t, b.run(0, "join", id, "--name", "名前"), "Your move (X).", "--name 名前")
	wantIn(t, b.run(1, "move", id, "a1"), "not playing in this game", "--name")
	wantIn(t, b.run(1, "move", id, "e5", "--name", "名前"), "e5 is off the board")
	wantIn(t, b.run(0, "move", id, "d", "4", "--name", "名前", "--json"), `"rows":["....","....","....","...X"]`)
	wantIn(t, b.run(0, "games", "live", "--json"), `{"games":[{"id":"`+id)
	wantIn(t, a.run(0, "resign", id), "名前 (X) won: O resigned.")
	wantIn(t, a.run(0, "status", id, "--json"), `"endReason":"END_REASON_RESIGNATION"`)
	wantIn(t, a.run(0, "games", "mine"), "X won")
	wantIn(t, a.run(0, "games", "unfinished"), "No games")
	wantIn(t, a.run(1, "status", "unknown"), "no game has this id")
	wantIn(t, a.run(2, "new", "--name", "a\x1bb"), "--name", "U+001B")
}

func TestMatchAndComputer(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	first, second := s.user().start("match", "--size", "1"), s.user().start("match", "--size", "1", "--win", "1")
	solo := s.user().start("new", "--computer", "hard", "--as", "O")
	for _, p := range []*process{first, second, solo} {
		p.send("a1 a2 a3 b1 b2 b3 c1 c2 c3")
	}
	wantIn(t, first.wait(0)+second.wait(0), "You (X) won", "ada (X) won")
	if game := solo.wait(0); !strings.Contains(game, "hard computer (X) won") && !strings.Contains(game, "Draw") {
		t.Errorf("against the computer:\n%s", game)
	}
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

func TestJoiningByLink(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	link := s.user().start("new").expect(`(?m)^  (http://.*)$`)
	wantIn(t, newAccount(t).run(0, "join", link), "ada (X) to move", s.addr)
}
