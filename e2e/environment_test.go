package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEnvironmentVariablesAreParsedLeniently(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--db=~/ttt.db")
	s.kill()
	wantIn(t, s.text(), "Keeping data in "+filepath.Join(s.account.home, "ttt.db"))

	s.args = s.args[:len(s.args)-1]
	s.account.env = append(s.account.env,
		"TICTACTOE_DB=\"ttt.db\"\r", "TICTACTOE_TRUSTED_PROXY=127.0.0.1, ::1\r", "TICTACTOE_RETENTION=1d 12h\r",
		"TICTACTOE_SIGNUP_CODE=sesame\r", "TICTACTOE_NO_LIMITS=Yes\r", "TICTACTOE_METRICS=\r")
	s.start()
	wantIn(t, s.text(), "Keeping data in ttt.db\n")
	a := newAccount(t)
	a.env = append(a.env, "XDG_CONFIG_HOME=relative", "TICTACTOE_SERVER= http://"+s.http+"\r")
	wantIn(t, a.run(0, "new", "--signup-code", "sesame", "--move-timeout", "1 min"), "Waiting for an opponent")
	wantIn(t, a.run(0, "games", "Mine\r"), "waiting")
	wantIn(t, a.run(2, "new", "--name", "Ren\xe9"), "--name", "not valid UTF-8")
	if _, err := os.Stat(filepath.Join(a.home, "relative")); err == nil {
		t.Error("a relative XDG_CONFIG_HOME was used, want it to be ignored")
	}
}
