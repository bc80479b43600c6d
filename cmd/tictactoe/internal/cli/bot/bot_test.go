package bot_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestConflictingFlagsAreUsageErrors(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Misuse("bot").Contains("specify either a program after -- or --computer")
	sh.Misuse("bot --computer easy -- ./engine").Contains("specify either a program after -- or --computer")
	sh.Misuse("bot --computer easy --match --game id").Contains("not both")
	sh.Misuse("bot --computer easy --match --tournament id").Contains("--tournament cannot be used with")
	sh.Misuse("bot --computer easy --code code").Contains("--code requires --tournament")
}

func TestTwoBotsAreMatched(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	const bot = "bot --match --name %s --computer hard --clock 10m"
	for _, command := range []*clitest.Command{sh.Start(bot, "one"), sh.Start(bot, "two")} {
		command.Wait(cli.ExitSuccess).Stdout.Contains("3x3, 3 in a row, 10m", "Draw: the board is full.")
	}
}

func TestBotPlaysInvitedGame(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("new --size 1 --as O").GameID()
	sh.Run("bot --game %s --computer easy", id).Stdout.Contains(id + ": You (X) won")
	sh.Run("status %s", id).Stdout.Contains("easy bot (X) won")
}

func TestBotExitsWhenPlayerKeyIsRevoked(t *testing.T) {
	sh := clitest.NewShell(t)
	organizer, ctx := sh.Serve().SignUp("organizer"), wait.Context(t)
	for _, revoke := range []string{"me delete --yes", "me replace-key"} {
		sh.SwitchTo(sh.NewDevice())
		roster := []string{"ada", "bo"}
		created := must.Do(organizer.CreateTournament(ctx, "test", client.TournamentSettings{}, roster))(t)
		entryHolder := func() string { return must.Do(organizer.Tournament(ctx, created.ID))(t).Roster[0].PlayerID }
		bot := sh.Start(
			"bot --tournament %s --code %s --name ada --computer easy", created.ID, created.Roster[0].EntryCode)
		bot.Stdout.Match("You have joined")
		entered := entryHolder()

		sh.Run("%s --token %s", revoke, sh.Run("me key").Stdout.Match(`ttt_\w+`))
		bot.Wait(cli.ExitFailure).Stderr.Contains("your player key was revoked")
		if holder := entryHolder(); holder != "" && holder != entered {
			t.Errorf("after %q: got entry holder %s, want %s or none", revoke, holder, entered)
		}
	}
}

func TestBrainPlaysWinningMove(t *testing.T) {
	brain := clitest.NewShell(t).Start("brain --computer medium")
	brain.Type("START 15\nBOARD\n0,3,1\n9,9,2\n1,3,1\n9,11,2\n2,3,1\n11,9,2\n3,3,1\n13,13,2\nDONE")
	must.Equal(t, "the move", brain.Stdout.Match(`^(\d+,\d+)\r?\n`), "4,3")
	brain.Type("END")
	brain.Wait(cli.ExitSuccess)
}
