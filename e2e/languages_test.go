package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/tictactoe/tictactoe/internal/testenv"
)

func TestPythonPlaysTypeScriptThroughARestart(t *testing.T) {
	long(t)
	python, typescript := filepath.Join(root, "examples/python"), filepath.Join(root, "examples/typescript")
	if exec.CommandContext(t.Context(), testenv.Program(t, "python3"), "-c", "import grpc_tools").Run() != nil {
		testenv.Missing(t, "Python's grpcio-tools")
	}
	if _, err := os.Stat(filepath.Join(typescript, "node_modules")); err != nil {
		testenv.Missing(t, "examples/typescript/node_modules")
	}
	a := newBuilder(t)
	a.startProgram(typescript, testenv.Program(t, "npm"), "run", "prestart").wait(0) // which generates the stubs, as run.sh does
	bots := []func(addr string) *process{
		func(addr string) *process { return a.startProgram(python, "./run.sh", addr) },
		func(addr string) *process {
			return a.startProgram(typescript, "node", "--import", "tsx", "bot.ts", addr)
		},
	}

	// Bots move in a moment, so each in turn is held still, to keep the game
	// from ending before the other's stream is cut.
	for i := range bots {
		s := newServer(t)
		held := bots[i](s.addr)
		awaitSeeker(s)
		held.signal(syscall.SIGSTOP)
		running := bots[1-i](s.addr)
		id := running.expect(`playing \S+ in (\S+)`)
		running.expect("IN_PROGRESS")
		s.crashAndRestart()
		held.signal(syscall.SIGCONT)

		wantIn(t, running.wait(0), "trying again")
		game := must(s.connect().Game(t.Context(), id))
		for _, bot := range []*process{held, running} {
			wantIn(t, bot.wait(0), fmt.Sprint(game.Version, " ", strings.Join(game.Rows, " ")))
		}
		if !game.Over() || game.MoveCount < 5 {
			t.Errorf("the game came to %v", game.Proto())
		}
	}
}

// awaitSeeker waits until someone is in a server's lobby, without joining them.
func awaitSeeker(s *server) {
	db := must(sql.Open("sqlite", s.file()))
	defer db.Close()
	eventually(s.t, "a seeker", func() bool { return db.QueryRow(`SELECT 1 FROM claims WHERE kind = 'seeker'`).Scan(new(int)) == nil })
}
