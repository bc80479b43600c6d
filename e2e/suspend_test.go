//go:build linux

package e2e

import (
	"encoding/json"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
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

func TestSuspendedTimeIsNotChargedToAnEngine(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	a := newAccount(t)
	a.addEngine("waits", "waits")
	run := a.runEngines("--games", "1", "--trace", "--output", "games.jsonl", "./waits", "computer:easy")
	run.expect("< MESSAGE thinking")
	run.signal(syscall.SIGSTOP)
	a.write("go", "")
	time.Sleep(3 * time.Second) // A pause of more than two seconds is an outage.
	run.signal(syscall.SIGCONT)
	run.wait(0)
	var game struct {
		Started time.Time
		Times   []float64 `json:"times_ms"`
	}
	must.NoError(t, json.Unmarshal([]byte(a.read("games.jsonl")), &game))
	charged := time.Duration(game.Times[0] * float64(time.Millisecond))
	if limit := time.Since(game.Started) - 2*time.Second; charged > limit {
		t.Errorf("the first move was charged %v, want at most %v, which excludes the pause", charged, limit)
	}
}
