//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// gameLogs returns the content of each game's file in the directory "logs", by game ID.
func (a *account) gameLogs() map[string]string {
	logs := map[string]string{}
	for _, file := range must.Do(os.ReadDir(filepath.Join(a.home, "logs")))(a) {
		if id := strings.TrimSuffix(file.Name(), ".log"); id != "startup" {
			logs[id] = a.read("logs/" + file.Name())
		}
	}
	return logs
}

// sentTo returns the lines of a log that were sent to an engine, each followed by "|".
func sentTo(name, log string) string {
	var sent strings.Builder
	for _, line := range regexp.MustCompile(`(?m)^\S+ `+name+` > (.*)`).FindAllStringSubmatch(log, -1) {
		sent.WriteString(line[1] + "|")
	}
	return sent.String()
}

func TestOptionsReachEachEngineInEveryGame(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("reused", "restarts")
	a.addEngine("replaced", "plain")
	must.NoError(t, os.Symlink(binary, filepath.Join(a.home, "pbrain-ours")))
	must.NoError(t, os.Mkdir(filepath.Join(a.home, "elsewhere"), 0o700))
	args := []string{
		"--db", "run.db", "./reused", "./replaced", "./pbrain-ours",
		"--option", "reused:max_memory=0", "--option", "folder=/a b", "--option", "reused:dir=elsewhere",
		"--option", "reused:move-time=50s", "--option", "replaced:folder=c",
	}
	out := a.runEngines(append(args, "--log", "logs")...).wait(0)
	wantNotIn(t, out, "the engine")
	wantIn(t, out, "Time limit for each move: reused 50s, replaced 1m, ours 1m.")
	logs := a.gameLogs()
	must.Equal(t, "the number of game logs", len(logs), 6)
	for name, want := range map[string]string{
		"reused":   "INFO rule 0|INFO folder /a b|INFO max_memory 0|ABOUT|INFO timeout_turn 50000|",
		"replaced": "INFO rule 0|INFO max_memory 367001600|INFO folder c|ABOUT|INFO timeout_turn 60000|",
		"ours":     "INFO rule 0|INFO max_memory 367001600|INFO folder /a b|ABOUT|INFO timeout_turn 60000|",
	} {
		games := 0
		for _, log := range logs {
			games += strings.Count(sentTo(name, log), want)
		}
		must.Equal(t, "the games in which "+name+" got its options", games, 4)
	}
	wantIn(t, a.read("logs/startup.log"), " reused > START 15\n", " ours < OK\n")
	must.Equal(t, "the engine ran in its dir", a.read("elsewhere/pids") != "", true)

	wantIn(t, a.runEngines(append(args, "--trace")...).wait(0), "- reused > START 15", "already finished")
	wantIn(t, a.runEngines(append(args, "--option", "ours:folder=d")...).wait(1), "contains a run with different")
}

func TestNoGameStartsUntilOptionsAreApplied(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	// The first reply to ABOUT is awaited for only a second. This engine sends it in advance.
	a.write("picky", `#!/bin/sh
echo 'name="picky"'
while read -r command key _; do
	case $command$key in
	START*) echo OK ;;
	INFOtypo) echo "ERROR unknown key" ;;
	INFOweights) echo "no such weights" >&2 && exit 3 ;;
	INFOrule) has_settings=yes ;;
	ABOUT*) [ "$has_settings" ] && echo 'name="picky"' ;;
	*END* | BEGIN* | DONE*) exit ;;
	esac
done
`)
	out := a.runEngines("--option", "typo=1", "./picky", "computer:easy").wait(0)
	must.Equal(t, "warnings", strings.Count(out, `the engine answered its settings with "ERROR unknown key"`), 1)
	out = a.runEngines("--log", "logs", "--option", "weights=x", "./picky", "computer:easy").wait(1)
	wantIn(t, out, "picky: the engine cannot start: it crashed")
	wantIn(t, a.read("logs/startup.log"), "picky ! no such weights\n", "picky * the engine cannot start: it crashed")
}

func TestFaultIsLoggedUnderItsGame(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("crashes", "crashes")
	out := a.runEngines("--log", "logs", "./crashes", "computer:easy").wait(0)
	id := submatch(t, `crashes in (\S+): the engine loses`, out)
	wantIn(t, a.gameLogs()[id], "crashes ! out of memory\n", "crashes * the engine loses the game: it crashed")

	wantIn(t, a.runEngines("--log", "crashes", "./crashes", "computer:easy").wait(1), "cannot use the --log directory")
	wantIn(t, a.run(2, "bot", "--computer", "easy", "--option", "depth=1"), "applies to Gomocup engines, but none")
}
