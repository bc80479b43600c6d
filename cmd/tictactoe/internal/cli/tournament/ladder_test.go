package tournament_test

import (
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/history"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// startLadder creates and starts a ladder on a 3x3 board, and returns its ID.
func startLadder(sh clitest.Shell, flags string) string {
	id := sh.Run("tournament new Practice --format ladder --move-timeout 1h %s", flags).Stdout.Match(idPattern)
	sh.Run("tournament start %s", id).Stdout.Contains("Entrants are now paired whenever they are connected.")
	return id
}

func TestLadderFlagsAreChecked(t *testing.T) {
	sh := clitest.NewShell(t)
	for flags, want := range map[string]string{
		"--pairing-interval 1s":                   "--pairing-interval requires --format ladder",
		"--format ladder --rounds 3":              "--rounds does not apply to --format ladder",
		"--format ladder --manual-rounds":         "--manual-rounds does not apply to --format ladder",
		"--format ladder --sprt 0,10":             "--sprt does not apply to --format ladder",
		"--format ladder --late-entry=false":      "--late-entry is always on",
		"--format ladder --pairing-interval 0":    "--pairing-interval must be 100ms to 24h, not 0s",
		"--format ladder --pairing-interval 99ms": "--pairing-interval must be 100ms to 24h, not 99ms",
		"--format ladder --pairing-interval 25h":  "--pairing-interval must be 100ms to 24h, not 25h",
	} {
		sh.Misuse("tournament new %s", flags).Contains(want)
	}
	sh.Misuse("tournament run --format ladder computer:easy computer:hard").Contains("--format ladder needs a server")
}

func TestOrganizerRunsLadder(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.WriteFile("class.csv", "name,id\nBo,001\nCy,002\n")
	created := sh.Run("tournament new --format ladder --pairing-interval 1d --roster class.csv --computer easy").Stdout
	created.Contains("ladder, 2 games per pairing", "once every 24h", "install the Python package")
	id := created.Match(idPattern)
	sh.Misuse("tournament start %s --round 1", id).Contains("--round does not apply to a ladder")
	sh.Run("tournament start %s", id).Stderr.Equals("")
	sh.Run("tournament start %s", id).Stdout.Contains("The ladder has already started")

	sh.Run("tournament join %s --json --name bo --code %s", id, created.Match(`^(\S+) +Bo `))
	shown := sh.Run("tournament show %s", id).Stdout
	shown.Contains("Running: 0 games played, 0 in progress.", "? marks a provisional rating", "Not joined: Cy.")
	shown.Match(`^1 +Bo +1500\? +0 +0-0-0 +offline$`)
	grades := sh.Run("tournament show %s --csv", id).Stdout
	grades.Match(`^1,Bo,.*,001,1500,350,true$`)
	grades.Match(`^,Cy,.*,not entered,.*,002,,,$`)
	sh.Run("tournament list --mine").Stdout.Match("^" + id + " +running +0 +ladder +3x3")

	sh.Run("tournament pause %s --player Bo", id).Stdout.Contains("They will not be paired until they resume.")
	sh.Run("tournament resume %s --name bo", id).Stdout.Contains("You will be paired whenever you are connected.")
	sh.Run("tournament leave %s --name bo", id).Stdout.Contains("If you join again, you keep your rating.")
	sh.Run("tournament show %s", id).Stdout.Match(` Bo .* left$`)
	sh.Run("tournament join %s --json --name bo", id)
	sh.Run("tournament leave %s --player 001", id).Stderr.Contains("Removed: Bo")
	sh.Fail("tournament join %s --json --name bo", id).Contains("the organizer has removed you")
	sh.Fail("tournament set-result %s %s draw", id, id).Contains("a result in a ladder cannot be changed")

	spectator := sh.Start("tournament watch %s", id)
	spectator.Stdout.Match("Not joined: Cy.")
	sh.Run("tournament finish %s", id)
	spectator.Wait(cli.ExitSuccess).Stdout.Contains("Finished after 0 games.")
}

func TestPersonStopsBetweenLadderGames(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := startLadder(sh, "--computer medium")
	person := sh.Start("tournament join %s --name bo", id)
	person.Stdout.Match("Your move")
	person.Type("resign")
	person.Stdout.Match(`Your rating went down 162 to 1338 \(provisional\), and you are ranked 2 of 2\.\nPlay another`)
	sh.Run("tournament show %s", id).Stdout.Contains("1 game played, 0 in progress").Match(` bo .* paused$`)
	person.Type("b2") // A move that comes too late is not an answer.
	person.Type("y")
	person.Stdout.Match(`(?s)Play another.*Your move`)
	person.Type("resign")
	rating := person.Stdout.Match(`(?s)went down.*went down \d+ to (\d+)`)
	person.Type("n")
	person.Wait(cli.ExitSuccess).Stdout.Contains("You are paused, so no game will start.")
	sh.Run("tournament show %s", id).Stdout.Contains("2 games played, 0 in progress")

	sh.Run("tournament games %s --player bo", id).Stdout.Match(`STATE\n\S+ +loss +` + rating + ` .*\n\S+ +loss +1338 `)
	sh.Run("tournament games %s", id).Stdout.Match(` bo +1338 `)
	sh.Run("tournament games %s --json", id).Stdout.Match(`"[xo]_?[rR]ating": ?1337\.`)
	sh.Run("export %s --format csv", id).Stdout.Match(`\Aid,.*\n.*,bo,.*\n.*,bo,.*\n\z`)

	person = sh.Start("tournament join %s --name bo", id) // Joining ends the pause.
	person.Stdout.Match(`(?s)Your rating is ` + rating + `.*Your move`)
	person.Type("quit")
	person.Wait(cli.ExitSuccess).Stdout.Contains("You have a game in progress, and your time is still running.")
}

func TestInterruptPausesPersonWhoWaitsInLadder(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := startLadder(sh, "")
	person := sh.Start("tournament join %s --name bo", id)
	person.Stdout.Match("You are ready, but nobody else is.")
	person.Interrupt().Wait(cli.ExitSuccess).Stdout.Contains("You are paused, so no game will start.")
	sh.Run("tournament show %s", id).Stdout.Match(` bo .* paused$`)
}

func TestJoinExplainsPauseForTimeouts(t *testing.T) {
	sh := clitest.NewShell(t)
	c := sh.Serve().SignUp("bo")
	id := sh.Run("tournament new --format ladder --move-timeout 1s --computer easy").Stdout.Match(idPattern)
	sh.Run("tournament start %s", id)
	ctx := wait.Context(t)
	must.Do(c.JoinTournament(ctx, id, ""))(t)
	for ladder, err := range c.WatchTournament(ctx, id) { // Bo is connected, but never moves.
		must.NoError(t, err)
		if slices.ContainsFunc(ladder.Standings, func(s client.Standing) bool { return s.PausedForTimeouts }) {
			break
		}
	}
	sh.Run("tournament show %s", id).Stdout.Match(` bo .* paused after 3 timeouts$`)
	sh.Start("tournament join %s --token %s", id, c.Token()).Stdout.
		Match(`(?s)You were paused, because you lost 3 games in a row on time.*against`)
}

func TestWatchingDoesNotMakeLadderEntrantReady(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.WriteFile("class.txt", "Ada\nBo\nCy\n")
	created := sh.Run("tournament new --format ladder --move-timeout 1h --roster class.txt --computer easy").Stdout
	id := created.Match(idPattern)
	sh.Run("tournament start %s", id)
	sh.Run("tournament join %s --json --code %s", id, created.Match(`^(\S+) +Ada `))
	sh.Start("tournament watch %s", id).Stdout.Match("Not joined: Bo; Cy.") // Ada is also the organizer.
	sh.Start("tournament join %s --name bo --code %s", id, created.Match(`^(\S+) +Bo `)).Stdout.Match("Your move")
	gameID := sh.Run("tournament games %s", id).Stdout.Match(`STATE\n(\S+)`)
	sh.Start("watch %s", gameID).Stdout.Match("against")
	sh.Run("tournament show %s", id).Stdout.Contains("1 in progress").Match(` Ada .* offline$`)
}

func TestGamesDeletedDuringExportAreSkipped(t *testing.T) {
	sh := clitest.NewShell(t)
	c, ctx := sh.Serve().SignUp("bo"), wait.Context(t)
	id := startLadder(sh, "--computer easy")
	sh.Start("tournament join %s", id).Stdout.Match("Your move")
	listed := must.Do(history.ListTournament(ctx, c, id, 0))(t)
	deleted := []history.ListedGame{{ID: id}} // No game has this ID.

	games := must.Do(history.FetchListed(ctx, c, append(deleted, listed...)))(t)
	must.Equal(t, "the number of games", len(games), 1)
	must.Equal(t, "the game's ID", games[0].ID, listed[0].ID)
	if _, err := history.FetchListed(ctx, c, deleted); err == nil {
		t.Error("fetching only deleted games succeeded")
	}
}

func TestJoiningOneLadderGameStartsNoOther(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := startLadder(sh, "--computer easy")
	first := sh.Start("tournament join %s", id)
	first.Stdout.Match("Your move")
	first.Interrupt().Wait(cli.ExitSuccess)
	sh.Run("tournament resume %s", id)
	gameID := sh.Run("tournament games %s", id).Stdout.Match(`STATE\n(\S+)`)
	sh.WithInput("resign\n").Run("join %s", gameID).Stdout.Contains("You are paused in the ladder")
	shown := sh.Run("tournament show %s --csv", id).Stdout
	shown.Match(`,ada,.*,paused,`)
}
