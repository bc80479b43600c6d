package tournament_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const run = "tournament run --http off --db run.db computer:easy computer:medium"

func TestRunReplacesOnlyItsOwnOutput(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("games.sgf", "precious")
	t.Setenv("TICTACTOE_FORCE", "yes")
	for range 2 { // The first attempt must leave no run to resume.
		sh.Fail(run+" --output games.sgf").Contains("games.sgf already exists", "--force")
	}
	must.Equal(t, "the file", sh.ReadFile("games.sgf"), "precious")
	sh.Run(run + " --output games.sgf --force")
	must.Equal(t, "the games in the file", strings.Count(sh.ReadFile("games.sgf"), "(;FF[4]"), 2)

	sh.Run(run + " --output games.sgf").Stderr.Contains("already finished")
	sh.WriteFile("other.sgf", "precious")
	sh.Fail(run + " --output other.sgf").Contains("other.sgf already exists")
}

func TestInterruptedRunSaysThatItStopped(t *testing.T) {
	for flags, want := range map[string]string{
		"--games 100000":                `^Stopped after \d+ of 100000 games\.$`,
		"--games 100000 --format swiss": `^Stopped after \d+ of 100000 games\.$`,
		"--sprt 0,0.1 --opening none":   `^Stopped after \d+ games?\.$`,
	} {
		t.Run(flags, func(t *testing.T) {
			running := clitest.NewShell(t).Start("tournament run --http off %s computer:easy computer:easy", flags)
			running.Stderr.Match("If the run stops early")
			running.Interrupt().Wait(cli.ExitFailure).Stdout.Lacks("connected|playing|away").Match(want)
		})
	}
}

func TestRunIsNotResumedWithDifferentSettings(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Run(run + " --csv").Stdout.Match(`\Arank,name,points,`)
	for _, flags := range []string{"--size 4", "--opening random", "--format gauntlet", "--sprt 0,5 --opening none"} {
		sh.Fail(run+" %s", flags).Contains("run.db contains a run with different programs")
	}
	sh.Fail(run+" --games 1").Contains("run.db contains a run with --games 2, which can be raised but not lowered",
		"repeat its last command: ", "computer:easy computer:medium --csv")
	sh.Run(run + " --games 4")
	sh.Fail(run+" --games 2").Contains("contains a run with --games 4,", "computer:easy computer:medium --games 4")
	must.NoError(t, os.Remove("run.db.keys"))
	sh.Fail(run).Contains("its key file run.db.keys is missing")
}
