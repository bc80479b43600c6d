package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestFormat1DataAtUnresolvedPathIsMoved(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	release := buildRelease(t, format1)
	for variable, want := range map[string]string{
		"TICTACTOE_DB=~/data/a.db": "data/a.db",
		"TICTACTOE_DB=\"a.db\"\r":  "a.db",
		"XDG_DATA_HOME=relative":   ".local/share/tictactoe/tictactoe.db",
	} {
		s := &server{account: newAccount(t), program: release, addr: testenv.FreeAddr(t)}
		s.args = []string{"serve", "--listen", s.addr, "--http", "off"}
		s.account.env = append(s.account.env, variable)
		s.start()
		user := s.user()
		user.env = append(user.env, "XDG_CONFIG_HOME=relative")
		creating := user.startProgram(user.home, release, "new", "--computer", "easy", "--name", "Rene\u0301")
		creating.send("b2")
		creating.expect(`\(O\) played`)
		creating.kill()

		elsewhere := append(slices.Clone(s.args), "--listen", testenv.FreeAddr(t))
		wantIn(t, s.account.run(1, elsewhere...), "stop the server that is using it")
		s.account.run(0, "backup", "before.db")
		s.kill() // The moves are now only in the write-ahead log.
		s.program = binary
		s.start()
		wantIn(t, s.text(), "moved data")
		must.Do(os.Stat(filepath.Join(s.account.home, want)))(t)
		wantIn(t, user.run(0, "games", "mine", "--name", "René", "--json"), `"moveCount":2`)
		must.Do(os.Stat(filepath.Join(user.home, ".config", "tictactoe", "tokens")))(t)

		s.program = release // The old release creates an empty database at the old path.
		s.crashAndRestart()
		s.kill()
		wantIn(t, s.account.run(1, s.args...), "there are files at both")
	}
}
