//go:build linux

package e2e

import (
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv"
)

// runAndSuspend plays one game, and suspends the run while the engine "waits" thinks about its first move. It returns
// the run's output.
func (a *account) runAndSuspend(pause time.Duration, flags ...string) string {
	a.addEngine("waits", "waits")
	run := a.runEngines(append(flags, "--games", "1", "--trace", "./waits", "computer:easy")...)
	run.expect("< MESSAGE thinking")
	run.signal(syscall.SIGSTOP)
	a.write("go", "")
	time.Sleep(pause)
	run.signal(syscall.SIGCONT)
	return run.wait(0)
}

func TestSuspendingARunCostsAnEngineNoGame(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	// The pause is longer than the move time and the second by which an engine may exceed it.
	wantNotIn(t, newAccount(t).runAndSuspend(6*time.Second, "--move-time", "4s"), "waits lost")
}

func TestSuspendedTimeIsNotChargedToAnEngine(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	a := newAccount(t)
	a.runAndSuspend(3*time.Second, "--output", "games.jsonl") // A pause of more than two seconds is an outage.
	started, charged := a.firstMoveTime("games.jsonl")
	if limit := time.Since(started) - 2*time.Second; charged > limit {
		t.Errorf("the first move was charged %v, want at most %v, which excludes the pause", charged, limit)
	}
}
