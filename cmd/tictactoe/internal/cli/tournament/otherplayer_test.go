package tournament_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
)

// suggestedCommand captures the arguments of a command line that is printed for the user to copy.
const suggestedCommand = `^  \S+ (tournament .*)$`

func TestErrorNamesTheSavedPlayerThatEntered(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	created := sh.WithInput("bo\ncy\n").Run("tournament new --format swiss --move-timeout 1h --roster - --csv")
	id, code := created.Stderr.Match(idPattern), created.Stdout.Match(`^bo,([^,]+),`)
	sh.SwitchTo(sh.NewDevice())
	sh.Run("tournament new --name unrelated")
	sh.Fail("tournament leave %s", id).Contains("if you joined under another name").Lacks("unrelated")
	bot := sh.Start("bot --tournament %s --code %s --computer easy", id, code)
	bot.Stdout.Match("You have joined as bo")

	for _, command := range []string{"leave", "resume", "pause --name bo", "pause --player bo"} {
		sh.Fail("tournament %s %s", command, id).
			Contains(`Your saved player "easy bot" is the entrant bo.`, "--name 'easy bot'").Lacks("unrelated")
	}
	sh.Fail("tournament finish %s", id).Lacks("easy bot")
	sh.Run("%s", sh.Fail("tournament pause %s", id).Match(suggestedCommand)).Stdout.Contains("You are paused.")
	resume := bot.Stdout.Match(`ask the organizer, or run this in another terminal: \S+ (tournament resume .*)$`)
	sh.Run("%s", resume).Stdout.Contains("You are no longer paused.")

	// The advice is the same if the selected player exists, but is not an entrant.
	sh.Fail("tournament pause %s --name unrelated", id).Contains("--name 'easy bot'")
	leave := sh.Run("tournament leave %s --name unrelated", id).Stdout.Match(suggestedCommand)
	sh.Run("%s", leave).Stdout.Contains("You have left the tournament.")
	bot.Wait(cli.ExitFailure).Stderr.Contains("you are no longer in this tournament")
}

func TestErrorNamesTheSavedOrganizer(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "--name teacher", "bo", "cy")
	sh.Fail("tournament start %s", id).Contains(`"teacher" is the organizer`).Lacks("is the entrant")
	pause := sh.Fail("tournament pause %s --name bo --player cy", id).Lacks("if you created it").Match(suggestedCommand)
	sh.Run("%s", pause).Stdout.Contains("cy is paused.")
}

func TestPlayersOfAnotherServerAreNotSuggested(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	openTournament(sh, "--name teacher", "bo")
	other := sh.Serve()
	created := sh.Run("tournament new --server %s --token %s", other.Page, other.SignUp("teacher").Token())
	link := other.Page + created.Stdout.Match(idPattern)
	sh.Fail("tournament start %s", link).Contains("no saved player key").Lacks("Your saved player")
}
