package tournament_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// idPattern finds the ID in the output of 'tournament new'.
const idPattern = `tournament start \S+/([\w-]+)`

func TestInvalidSettingsAreUsageErrors(t *testing.T) {
	sh := clitest.NewShell(t)
	for flags, want := range map[string]string{
		"--opening fair --openings mine.txt": "not both",
		"--openings fair":                    "use --opening fair",
		"--games 0":                          "--games must be 1 to 1000000, not 0",
		"--rounds 3":                         "--rounds requires --format swiss",
		"--format swiss --rounds 51":         "--rounds must be 1 to 50, not 51",
		"--concurrency 201":                  "--concurrency must be 1 to 200, not 201",
		"--json --csv":                       "not both",
	} {
		sh.Misuse("tournament new %s", flags).Contains(want)
		sh.Misuse("tournament run %s computer:easy computer:hard", flags).Contains(want)
	}
}

// The commands check the API's limits themselves, so that their errors can name the flags.
func TestServerAcceptsMaximumFlagValues(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve("--no-limits")
	sh.Run("tournament new --games 10000 --concurrency 200")
	sh.Run("tournament new --format swiss --rounds 50")
}

func TestPersonAndBotPlayTournament(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("tournament new Club night --size 1 --listed --move-timeout 1h").Stdout.Match(idPattern)
	sh.Run("tournament list").Stdout.Match("^" + id + " +open .* Club night$")
	person := sh.Start("tournament join %s --name bo", id)
	bot := sh.Start("bot --tournament %s --computer easy", id)
	spectator := sh.Start("tournament watch %s --name cy", id)
	person.Stdout.Match("You have joined")
	bot.Stdout.Match("You have joined")

	sh.Fail("tournament start %s --name bo", id).Contains(`you are "bo"`, "--name")
	sh.Run("tournament start %s", id)
	person.Stdout.Match("Your move")
	person.Type("a1")
	person.Wait(cli.ExitSuccess).Stdout.Contains("You (X) won", "You are ranked 1 of 2")
	bot.Wait(cli.ExitSuccess)
	spectator.Wait(cli.ExitSuccess).Stdout.Match(`^ *1 +bo +1 `)
	sh.Run("tournament show %s --csv", id).Stdout.Match(`^1,bo,1,1,0,1,`)
	sh.Run("tournament list --mine").Stdout.Match("^" + id + " +finished +2/2 ")
	games := sh.Run("tournament games %s --player BO", id).Stdout
	must.Equal(t, "the games won by X", strings.Count(games.String(), "(X) won"), 2)
	sh.Fail("status %s", id).Match(`^This id belongs to a tournament\. To see it: .* tournament show \S+/` + id + "$")
}

func TestOnlyOrganizerSeesEntryCodes(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	created := sh.WithInput("bo\n=cy\n").Run("tournament new --roster - --csv")
	id := created.Stderr.Match(idPattern)
	created.Stdout.Match(`\Aname,code,link,personal_link\nbo,.*\n'=cy,.*\n\z`)
	sh.Run("tournament show %s --codes --csv", id).Stdout.Equals(created.Stdout.String())
	sh.Fail("tournament show %s --codes --name bo", id).Contains("no entry codes to show")

	sh.Fail("tournament join %s --name bo --json", id).Contains("Pass your entry code with --code")
	sh.Run("tournament join %s --name bo --json --code %s", id, created.Stdout.Match(`^bo,([^,]+),`))
}

func TestLeavingRemovingAndCanceling(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("tournament new").Stdout.Match(idPattern)
	sh.Fail("tournament leave %s --name bo", id).Contains("you are not an entrant or the organizer")
	for _, name := range []string{"Bo B", "Cy C", "Di D"} {
		sh.Run("tournament join %s --json --name '%s'", id, name)
	}
	sh.Run("tournament leave %s --name 'Bo B'", id)
	sh.Run("tournament leave %s --player 'Cy C'", id).Stderr.Contains("Removed: Cy C")
	sh.Run("tournament show %s", id).Stdout.Contains("Di D").Lacks("Bo B|Cy C")
	sh.Run("tournament cancel %s --json", id).Stdout.Contains("TOURNAMENT_STATUS_CANCELLED")
}
