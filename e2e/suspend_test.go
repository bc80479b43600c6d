//go:build linux

package e2e

import (
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv"
)

func TestSuspendingARunCostsAnEngineNoGame(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	a := newAccount(t)
	a.addEngine("waits", "waits")
	run := a.runEngines("--games", "1", "--move-time", "4s", "--trace", "./waits", "computer:easy")
	run.expect("< MESSAGE thinking")
	run.signal(syscall.SIGSTOP)
	a.write("go", "")
	time.Sleep(6 * time.Second) // This is longer than the move time and the second by which an engine may exceed it.
	run.signal(syscall.SIGCONT)
	wantNotIn(t, run.wait(0), "waits lost")
}
