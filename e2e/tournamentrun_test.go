//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// runEngines starts 'tournament run' with one game at a time, and with time limits that suit even a slow machine.
func (a *account) runEngines(args ...string) *process {
	command := strings.Fields("tournament run --concurrency 1 --move-time 1m --move-timeout 1h")
	return a.start(append(command, args...)...)
}

func (a *account) savedRuns() int {
	return len(must.Do(os.ReadDir(filepath.Join(a.home, ".local/share/tictactoe/runs")))(a))
}

func TestEngineRunsInItsOwnDirectoryUnlessItHasArguments(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	must.NoError(t, os.Mkdir(filepath.Join(a.home, "my engine"), 0o700))
	a.addEngine("my engine/restarts", "restarts")
	must.NoError(t, os.Symlink("my engine/restarts", filepath.Join(a.home, "link")))
	out := a.runEngines("--games", "4", "alone=./link", `quoted=sh "my engine/restarts" 'an argument'`).wait(0)
	wantIn(t, out, "Finished after 4 games.", "alone against quoted:", "Elo difference: no estimate. There")
	wantNotIn(t, out, "loses", "MARGIN")
	// Each process records its ID in its working directory. An engine that supports RESTART plays all four games in
	// one process.
	must.Equal(t, "processes in the engine's directory", len(strings.Fields(a.read("my engine/pids"))), 1)
	must.Equal(t, "processes in the user's directory", len(strings.Fields(a.read("pids"))), 1)
	must.Equal(t, "saved runs", a.savedRuns(), 0)

	wantIn(t, a.runEngines(`sh "my engine`, "computer:easy").wait(2), "cannot parse the command", "closing quote")
}

// startTimes returns the start time of each game in a JSON Lines file.
func (a *account) startTimes(name string) (times []time.Time) {
	for line := range strings.Lines(a.read(name)) {
		var game struct{ Started time.Time }
		must.NoError(a, json.Unmarshal([]byte(line), &game))
		times = append(times, game.Started)
	}
	return times
}

// firstMoveTime returns when the only game in a JSON Lines file started, and the time charged for its first move.
func (a *account) firstMoveTime(name string) (started time.Time, charged time.Duration) {
	var game struct {
		Started time.Time
		Times   []float64 `json:"times_ms"`
	}
	must.NoError(a, json.Unmarshal([]byte(a.read(name)), &game))
	return game.Started, time.Duration(game.Times[0] * float64(time.Millisecond))
}

func TestNoGameStartsUntilItsEnginesAreReady(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("gated", "gated")
	run := a.runEngines("--trace", "--output", "games.jsonl", "./gated", "computer:easy")
	var ready []time.Time
	for range 2 { // The engine does not support RESTART, so each game needs a new process.
		run.expect("< MESSAGE loading")
		ready = append(ready, time.Now())
		a.write("loaded", "")
	}
	run.wait(0)
	started := a.startTimes("games.jsonl")
	must.Equal(t, "the number of games", len(started), 2)
	for i := range started {
		if started[i].Before(ready[i]) {
			t.Errorf("game %d started at %v, before its engine was ready at %v", i+1, started[i], ready[i])
		}
	}
}

func TestBotJoinsAfterEnginesAreReadyAndReusesThem(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	organizer, a, ctx := s.player("organizer"), s.user(), wait.Context(t)
	settings := client.TournamentSettings{Rules: gomoku, GamesPerPairing: 4, Computers: []bot.Level{bot.Easy}}
	id := must.Do(organizer.CreateTournament(ctx, "test", settings, nil))(t).ID
	b := a.start("bot", "--tournament", id, "--concurrency", "8", "--trace", fakeEngine(), "restarts")
	b.expect(`(?s)- engine < OK.*- engine < OK.*You have joined`)
	must.Do(organizer.StartTournament(ctx, id, 1))(t)
	wantIn(t, b.wait(0), "Finished after 4 games.", "> RESTART")
	a.awaitNoEngine()
}

func TestBotDelaysMovesUntilNextProcessIsReady(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	organizer, a, ctx := s.player("organizer"), s.user(), wait.Context(t)
	settings := client.TournamentSettings{Rules: gomoku, GamesPerPairing: 3, Computers: []bot.Level{bot.Easy}}
	settings.Rules.MoveTimeout = time.Hour
	id := must.Do(organizer.CreateTournament(ctx, "test", settings, nil))(t).ID
	b := a.start("bot", "--tournament", id, "--concurrency", "2", "--move-time", "1m", "--trace",
		fakeEngine(), "gated")
	load := func() {
		a.write("loaded", "")
		b.expect("< OK")
	}
	load()
	load()
	b.expect("You have joined")
	must.Do(organizer.StartTournament(ctx, id, 1))(t)
	b.expect("< MESSAGE loading") // The first game is over, and this process is for the third.
	ready := time.Now()
	load()
	a.write("loaded", "") // The bot does not know that there is no fourth game.
	b.wait(0)
	a.run(0, "export", id, "--output", "games.jsonl")
	if third := a.startTimes("games.jsonl")[2]; third.Before(ready) {
		t.Errorf("the third game started at %v, before its process was ready at %v", third, ready)
	}
}

func TestEngineThatCrashesOrHangsLosesGameInRun(t *testing.T) {
	t.Parallel()
	for quirk, moveTime := range map[string]string{"crashes": "1m", "crashes-once": "1m", "hangs": "100ms"} {
		a := newAccount(t)
		a.addEngine(quirk, quirk)
		run := a.runEngines("--games", "1", "--move-time", moveTime, "--output", "games.csv",
			"./"+quirk, "computer:easy")
		wantIn(t, run.wait(0), quirk+" lost 1 game by crashing or not answering in time.")
		must.Equal(t, "the result of "+quirk, a.readCSV("games.csv")[1][4:6], []string{"O", "PROGRAM_FAILED"})
	}
}

func TestEngineThatCannotStartStopsRunBeforeAnyGame(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("picky", "rejects-board")
	a.write("broken", "#!/bin/sh\necho no weights >&2; exit 1\n")
	wantIn(t, a.runEngines("--db", "run.db", "./picky", "computer:easy").wait(1),
		"picky: the engine cannot start: it rejected the board size")
	wantIn(t, a.runEngines("--db", "run.db", "computer:easy", "./broken").wait(1),
		"broken: the engine cannot start", "no weights")
	must.Equal(t, "the files of the run", must.Do(filepath.Glob(filepath.Join(a.home, "run.db*")))(t), nil)
}

func TestInterruptedRunPrintsResumeCommand(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.env = append(a.env, "TICTACTOE_DB=postgres://the.servers/own", "TICTACTOE_HTTP=nowhere")
	a.addEngine("gated", "gated")
	a.write("loaded", "")
	run := a.runEngines("--trace", "--output", "games.jsonl", "one=./gated", "computer:easy")
	run.expect(`(?s)resume it by adding --db \S+\.db\n.*< MESSAGE loading`)
	interrupted := time.Now()
	run.signal(syscall.SIGINT)
	command := submatch(t, `To resume the run:\n  (.*)`, run.wait(1))

	a.write("loaded", "")
	wantIn(t, a.shell(command).wait(0), "Resuming after 1 of 2 games.", "Finished after 2 games.")
	if started := a.startTimes("games.jsonl"); len(started) != 2 || started[0].After(interrupted) {
		t.Errorf("got the start times %v, want two, the first before the interrupt at %v", started, interrupted)
	}
	must.Equal(t, "saved runs", a.savedRuns(), 0)
}

func TestSignalInterruptsFileRead(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	pipe := filepath.Join(a.home, "input.sgf")
	must.NoError(t, syscall.Mkfifo(pipe, 0o600))
	for _, command := range []string{"export", "tournament new --roster", "tournament new --openings"} {
		p := a.start(append(strings.Fields(command), pipe)...)
		var writer *os.File
		wait.Until(t, "the command to open the file", func() bool {
			writer, _ = os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
			return writer != nil
		})
		p.signal(syscall.SIGTERM)
		wantIn(t, p.wait(1), "interrupted")
		must.NoError(t, writer.Close())
	}
}
