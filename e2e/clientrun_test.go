//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	easyClient = "exec tictactoe bot --computer easy\n"
	// stallingClient connects but never moves. It crashes when the file "crash" appears.
	stallingClient = `tictactoe bot --move-time 1h --trace bash %s hangs 2>>trace &
until [ -e crash ]; do sleep 0.01; done
echo out of memory >&2; exit 3
`
)

func (a *account) addClient(name, script string) { a.write(name, "#!/bin/sh\n"+script) }

// awaitExit waits for the process whose ID is in a file to exit.
func (a *account) awaitExit(pidFile string) {
	a.Helper()
	pid := strings.TrimSpace(a.read(pidFile))
	wait.Until(a.T, "the process to exit", func() bool { return !isRunning(pid) })
}

func TestStarterBotsPlayInRun(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	a := newBuilder(t)
	args := strings.Fields("--variant renju --games 4 --concurrency 4 --db run.db")
	for _, language := range starterLanguages {
		args = append(args, language+"=client:'"+strings.Join(starterBotCommand(a, language), "' '")+"'")
	}
	out := a.runEngines(args...).wait(0)
	wantIn(t, out, "Finished after 12 games.")
	wantNotIn(t, out, " lost ", "exited")
	must.Equal(t, "saved tokens", must.Do(filepath.Glob(filepath.Join(a.home, "*.token")))(t), nil)
}

func TestClientGetsOnlyItsOwnVariables(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.env = append(a.env, "TICTACTOE_TOKEN=mine", "TICTACTOE_GAME=elsewhere", "TICTACTOE_ADMIN_SECRET=secret")
	a.addClient("alice", "env | grep ^TICTACTOE_ | cut -d= -f1 | sort >variables\n"+
		"sleep 600 & echo $! >child\n"+easyClient)
	out := a.runEngines("--games", "2", "client:./alice", "client:tictactoe bot --computer easy").wait(0)
	wantIn(t, out, "3x3", "Finished after 2 games.", "alice against tictactoe:")
	wantNotIn(t, out, "Playing all games", " lost ", "exited")
	must.Equal(t, "the variables", a.read("variables"), "TICTACTOE_SERVER\nTICTACTOE_TOKEN\n")
	a.awaitExit("child")
}

func TestClientOptionsTraceAndLog(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	must.NoError(t, os.Mkdir(filepath.Join(a.home, "work"), 0o700))
	a.write("work/greeting", "hello from work\n")
	a.addClient("bot", "cat greeting; echo $TICTACTOE_TOKEN >&2\n"+easyClient)
	run := func(status int, args ...string) string {
		return a.runEngines(append(args, "--db", "run.db", "computer:easy")...).wait(status)
	}
	out := run(0, "--option", "a:b:dir=work", "--trace", "--log", "logs", "a:b=client:./bot")
	for _, text := range []string{out, a.read("logs/client-a%3Ab.log")} {
		wantIn(t, text, " a:b < hello from work\n", " a:b < [token]\n")
	}
	wantIn(t, run(0, "--option", "a:b:dir=work", "a:b=client:./bot"), "already finished")
	wantIn(t, run(1, "--option", "a:b:dir=work", "a:b=client:./bot --depth=2"), "different programs")
	wantIn(t, run(1, "a:b=client:./bot"), "different programs")
	wantIn(t, run(2, "--option", "bot:move-time=1s", "client:./bot"), "a client accepts only dir")
}

func TestNoGameStartsUntilEveryClientHasConnected(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addClient("slow", "until [ -e compiled ]; do sleep 0.01; done\n"+easyClient)
	run := a.runEngines("--output", "games.jsonl", "client:./slow", "computer:easy")
	run.expect("Waiting up to 180 seconds for slow to connect")
	a.write("compiled", "")
	compiled := must.Do(os.Stat(filepath.Join(a.home, "compiled")))(t).ModTime()
	run.wait(0)
	if started := a.startTimes("games.jsonl")[0]; started.Before(compiled) {
		t.Errorf("the first game started at %v, before its client was ready at %v", started, compiled)
	}
}

func TestBrokenClientStopsRunOfTwo(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addClient("broken", `printf 'bad \033[2Jtoken %s' "$TICTACTOE_TOKEN"; exit 3`)
	out := a.runEngines("client:./broken", "computer:easy").wait(1)
	wantIn(t, out, "broken exited before the run started (exit status 3).",
		"Its last output was:\n  bad ?[2Jtoken [token]\n",
		"a run needs two programs that can play, and broken cannot")
	wantNotIn(t, out, "resume")
	must.Equal(t, "saved runs", a.savedRuns(), 0)
	wantIn(t, a.runEngines("client:", "computer:easy").wait(2), "a PROGRAM argument is empty")
}

func TestBrokenClientsLoseTheirGamesInLargerRun(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addClient("broken", "echo syntax error; exit 1")
	out := a.runEngines("--games", "2", "client:./broken", "client:./missing", "computer:easy", "computer:hard").wait(0)
	wantIn(t, out, "Finished after 12 games.",
		"broken exited before the run started (exit status 1), so it loses its games.",
		"Its last output was:\n  syntax error",
		"missing could not be started (", "broken lost 4 games by crashing", "missing lost 4 games by crashing")
	submatch(t, `(?s)(broken +0 +0-0-4 .*missing +0 +0-0-4 )`, out)
}

func TestClientThatExitsLosesItsRemainingGamesAtOnce(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addClient("alice", fmt.Sprintf(stallingClient, fakeEngine()))
	run := a.runEngines("--gomoku", "--games", "4", "client:./alice", "computer:easy")
	run.expect("0/4")
	a.write("crash", "")
	out := run.wait(0)
	wantIn(t, out, "alice exited during the run (exit status 3), so it loses its remaining games.", "  out of memory\n",
		"alice lost 4 games by crashing")
	must.Equal(t, "the number of messages", strings.Count(out, "exited"), 1)
}

func TestInterruptStopsClientsAndCostsThemNoGame(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
		a := newAccount(t)
		a.addClient("alice", "sleep 600 & echo $! >child\n"+fmt.Sprintf(stallingClient, fakeEngine()))
		run := a.runEngines("--gomoku", "--games", "2", "client:./alice", "computer:easy")
		a.awaitStall()
		run.signal(signal)
		out := run.wait(1)
		wantNotIn(t, out, "exited")
		a.awaitExit("child")
		command := submatch(t, `To resume the run:\n  (.*)`, out)

		a.addClient("alice", "exit 1")
		wantIn(t, a.shell(command).wait(1), "alice cannot", "To resume the run:")

		a.addClient("alice", easyClient)
		out = a.shell(command).wait(0)
		wantIn(t, out, "Resuming after 0 of 2 games.", "Finished after 2 games.")
		wantNotIn(t, out, " lost ")
	}
}

func TestResumedClocksWaitForClients(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addClient("alice", fmt.Sprintf(stallingClient, fakeEngine()))
	run := a.runEngines("--gomoku", "--games", "1", "--output", "games.jsonl", "client:./alice", "client:./alice")
	a.awaitStall()
	run.signal(syscall.SIGINT)
	command := submatch(t, `To resume the run:\n  (.*)`, run.wait(1))

	a.addClient("alice", "until [ -e compiled ]; do sleep 0.01; done\n"+easyClient)
	resumed := time.Now()
	run = a.shell(command)
	run.expect("Waiting up to")
	waited := time.Since(resumed)
	a.write("compiled", "")
	run.wait(0)
	started, charged := a.firstMoveTime("games.jsonl")
	if limit := time.Since(started) - waited; charged > limit {
		t.Errorf("the first move was charged %v, want at most %v, which excludes the wait", charged, limit)
	}
}

// awaitStall waits until a stalling client has been asked for a move. A run's progress bar does not show that, because
// it can appear before the first game has started.
func (a *account) awaitStall() {
	wait.Until(a.T, "the client's first turn", func() bool {
		trace, _ := os.ReadFile(filepath.Join(a.home, "trace")) // The client might not have created it yet.
		return strings.Contains(string(trace), "INFO time_left")
	})
}
