//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestPageOfARunOffersOnlyWhatItsServerCanDo(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("waits", "waits")
	// The run cannot stop its server until the test reads the games from this pipe.
	must.NoError(t, syscall.Mkfifo(filepath.Join(a.home, "games.csv"), 0o600))
	run := a.runEngines("--move-time", "30m", "--output", "games.csv", "./waits", "computer:easy")
	page := newBrowser(t, run.expect(`Watch at (\S+)\n`))
	page.expectText("0 of 2 games played", "Cross-table", "Download the games")
	for _, text := range []string{"entry code", "late entrant", "Use player key", "per move"} {
		page.expectNoText(text)
	}

	a.write("go", "")
	page.expectText("Finished after 2 games", "This run has ended")
	page.expectNoText("Cross-table")
	page.expectNoText("Download the games")
	page.screenshot("run-ended")
	must.Equal(t, "the number of rows", len(a.readCSV("games.csv")), 3)
	run.wait(0)
}

func TestPageSaysThatAnInterruptedRunHasStopped(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("waits", "waits")
	run := a.runEngines("--move-time", "30m", "./waits", "computer:easy")
	page := newBrowser(t, run.expect(`Watch at (\S+)\n`))
	page.expectText("0 of 2 games played", "Cross-table")

	run.signal(os.Interrupt)
	wantNotIn(t, run.wait(1), "Late entry")
	page.expectText("The run has stopped", "This page might not show the last games")
	page.expectNoText("Cross-table")
	page.screenshot("run-stopped")
}
