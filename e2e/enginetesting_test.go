//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const engineGuide = "docs/engine-testing.md"

// addVersions creates the two engines that the guide names. The old one loses each game at its second move.
func (a *account) addVersions() {
	for dir, quirk := range map[string]string{"new": "restarts", "old": "cheats"} {
		must.NoError(a, os.Mkdir(filepath.Join(a.home, dir), 0o700))
		a.addEngine(dir+"/engine", quirk)
	}
}

func TestSPRTInDocsSurvivesACrash(t *testing.T) {
	t.Parallel()
	a, commands := newAccount(t), commandsIn(t, engineGuide, "Is the new version stronger?", 2)
	a.addVersions()
	slowMachine := []string{"100ms", "30s"}
	out := a.shell(commands[0], slowMachine...).wait(0)
	wantIn(t, out, "Finished after 10 games.", "old lost 10 games by an illegal move.")
	submatch(t, `NAME +MOVES +MEAN TIME +LONGEST +FAULTS\nnew +\d+ .* ms +0\n(old +10 .* ms +10)\n`, out)
	logs := must.Do(os.ReadDir(filepath.Join(a.home, "logs")))(t)
	must.Equal(t, "the number of logs, with the one for the startup", len(logs), 11)

	first := a.shell(commands[1], slowMachine...)
	first.expect(`(?s)(old in \S+: the engine loses.*){5}`)
	_ = first.cmd.Process.Kill() // On a fast machine, the run might have finished already.
	wait.Receive(t, "the killed run to end", first.ended)
	// A test of 0 against 20 accepts H1 after 38 pairs that are all won.
	wantIn(t, a.shell(commands[1], slowMachine...).wait(0), "H1 accepted", "new against old: 76 won, 0 drawn, 0 lost.",
		"Faults decided ")
}

func TestGauntletInDocsIsExtendedAndAnalyzed(t *testing.T) {
	t.Parallel()
	a, commands := newAccount(t), commandsIn(t, engineGuide, "How strong is it against several opponents?", 2)
	a.addVersions()
	run := func(games string) string {
		return a.shell(commands[0], "--games 100", "--games "+games, "10s", "10m", "hard", "easy").wait(0)
	}
	wantIn(t, run("2"), "Finished after 4 games.", "mine against each opponent:")
	wantIn(t, run("4"), "Resuming after 4 of 8 games.", "Finished after 8 games.", "engine lost 4 games by an illegal")
	a.shell(commands[1], "--json", "--json --move-time 1ms").wait(0)
	must.Equal(t, "the analyzed games", strings.Count(a.read("analysis.jsonl"), "\n"), 8)
}

func TestEngineThatHangsOnAShortClockIsAFailure(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("hangs", "hangs")
	a.runEngines("--games", "1", "--clock", "100ms", "--output", "games.csv", "./hangs", "computer:easy").wait(0)
	must.Equal(t, "the result", a.readCSV("games.csv")[1][4:6], []string{"O", "PROGRAM_FAILED"})
}

func TestEngineThatCannotStartAgainStopsTheRunWithoutALoss(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.write("fragile", "#!/bin/sh\nrm weights || exit 1\nexec bash "+fakeEngine()+" plain\n")
	a.write("weights", "")
	out := a.runEngines("./fragile", "computer:easy").wait(1)
	wantIn(t, out, "fragile: the engine cannot start: it crashed")
	a.addEngine("fragile", "plain")
	out = a.shell(submatch(t, `To resume the run:\n  (.*)`, out)).wait(0)
	wantIn(t, out, "Resuming after 1 of 2 games.", "Finished after 2 games.")
	wantNotIn(t, out, "fragile lost")
}

func TestEngineThatIgnoresAboutIsAskedOnce(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("quiet", "no-about")
	out := a.runEngines("--games", "3", "--trace", "./quiet", "computer:easy").wait(0)
	must.Equal(t, "the number of processes", strings.Count(out, "> START"), 3)
	must.Equal(t, "the number of ABOUT commands", strings.Count(out, "> ABOUT"), 1)
	wantNotIn(t, out, "quiet lost")
}

func TestRunFromFormat2IsResumedAndExtended(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	release := buildRelease(t, format2)
	for _, openings := range []string{"--opening fair", "--gomoku --openings book.sgf", "--size 9 --win 5"} {
		a := newAccount(t)
		a.write("book.sgf", "(;SZ[15];B[hh](;W[hg])(;W[ig]))(;SZ[15];B[aa])(;SZ[15];B[bb])(;SZ[15];B[cc])")
		args := func(games string) []string {
			return strings.Fields("tournament run --db run.db --concurrency 1 --output games.csv --force " + openings +
				" computer:easy computer:medium --games " + games)
		}
		old := strings.Replace(strings.Join(args("4"), " "), " --force", "", 1)
		a.startProgram(a.home, release, strings.Fields(old)...).wait(0)
		played := a.readCSV("games.csv")
		wantIn(t, a.run(1, append(args("4"), "--move-time", "1s")...), "contains a run with different")
		wantIn(t, a.run(0, args("4")...), "already finished")
		wantIn(t, a.run(0, args("6")...), "Resuming after 4 of 6 games.", "Finished after 6 games.")
		for i, game := range a.readCSV("games.csv")[:len(played)] {
			must.Equal(t, "a game of the release", game[:6], played[i][:6])
		}
	}
}

func TestReportStatesTheTimeLimitThatAppliedToEachProgram(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("a", "plain")
	report := func(flags string) string {
		return a.run(0, strings.Fields("tournament run --games 1 ./a b=./a "+flags)...)
	}
	wantIn(t, report("--option b:move-time=30s"), "Time limit for each move: a 5s, b 30s.")
	wantIn(t, report("--move-time 3h --move-timeout 1h computer:easy"),
		"Time limit for each move: a 1h, b 1h, easy computer 30m.")
	wantIn(t, report("--clock 1h --option b:move-time=30s"), "each move, besides the clock: a none, b 30s.")
	wantNotIn(t, report("--clock 1h"), "Time limit")
}
