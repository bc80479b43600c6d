package tournament_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// openTournament creates a tournament in which X wins by playing a1, and enters the players in it.
func openTournament(sh clitest.Shell, flags string, players ...string) (id string) {
	id = sh.Run("tournament new --size 1 --games 1 --move-timeout 1h %s", flags).Stdout.Match(idPattern)
	for _, name := range players {
		sh.Run("tournament join %s --json --name %s", id, name)
	}
	return id
}

// liveGame waits for a player's game to start, and returns its id and the name of its X.
func liveGame(t *testing.T, sh clitest.Shell, id, player string) (game, x string) {
	t.Helper()
	var games *clitest.Output
	wait.Until(t, "a game to start", func() bool {
		games = sh.Run("tournament games %s --unfinished --player %s", id, player).Stdout
		return games.String() != ""
	})
	return games.Match(`^(\S+) +\d`), games.Match(`^\S+ +\d+ +\d+ +(\S+)`)
}

func TestSetResultSaysWhatChanged(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve()
	id := openTournament(sh, "", "bo", "cy")
	sh.Run("tournament start %s", id)
	game, _ := liveGame(t, sh, id, "bo")
	sh.Fail("tournament set-result %s %s o", id, game).Contains("still being played")
	sh.Run("move %s a1 --name bo", game)
	sh.Run("tournament watch %s", id)

	sh.Misuse("tournament set-result %s %s bo", id, game).Contains("must be x, o, draw, void or clear")
	for _, wrong := range []string{id, "nonsense"} {
		sh.Fail("tournament set-result %s %s o", id, wrong).Contains("has no game with the ID", "tournament games")
	}
	sh.Fail("tournament set-result %s %s o --name cy", id, game).Contains("only the tournament's organizer")
	sh.Run("tournament set-result %s %s O", id, server.Page+game).Stdout.Contains(
		"in round 1: bo (X) against cy (O).", "was a win for bo (X), as played.", "now a win for cy (O), by ruling.")
	sh.Run("tournament show %s", id).Stdout.Contains("ruling: the organizer changed").Match(`^1 +cy +1 .* ruling$`)
	sh.Run("tournament set-result %s %s o", id, game).Stdout.Contains("nothing was changed")
	sh.Run("tournament set-result %s %s void", id, game).Stdout.Contains("was a win for cy (O), by ruling", "now void")
	sh.Run("tournament set-result %s %s clear", id, game).Stdout.Contains("now a win for bo (X), as played.")
	sh.Run("tournament show %s", id).Stdout.Lacks("ruling").Match(`^1 +bo +1 `)
}

func TestRoundRobinWaitsForPausedEntrant(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "", "bo", "cy", "di")
	sh.Fail("tournament pause %s --name di", id).Contains("ask the organizer to pause you").Lacks("--name")
	sh.Fail("tournament pause %s", id).Contains("--player")
	sh.Run("tournament pause %s --player di", id).Stdout.Contains("di is paused.", "Their remaining games will wait")
	sh.Run("tournament start %s", id).Stderr.Contains("Not connected").Lacks("di")
	di := sh.Start("tournament join %s --name di", id)
	di.Stdout.Match("You are paused. Your remaining games wait")
	game, x := liveGame(t, sh, id, "bo")
	sh.Run("move %s a1 --name %s", game, x)
	di.Stdout.Match("^Waiting for a paused entrant to resume: 1 of 3 games played.")
	sh.Run("tournament show %s", id).Stdout.Contains("paused: the entrant's remaining games").Match(` di .* paused$`)

	sh.Run("tournament resume %s --player bo", id).Stdout.Contains("bo is not paused, so nothing was changed.")
	sh.Run("tournament resume %s --player di", id).Stdout.Contains("di is no longer paused.")
	di.Stdout.Match(`di \([XO]\)`)
}

func TestFinishWaitsForGameInProgress(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "--games 4", "bo", "cy")
	sh.Fail("tournament finish %s", id).Contains("To cancel it:")
	sh.Run("tournament start %s", id)
	game, x := liveGame(t, sh, id, "bo")
	sh.Run("tournament finish %s", id).Stdout.Contains("The games in progress are the last ones.")
	sh.Run("tournament pause %s --player bo", id).Stdout.Contains("nothing was changed").Lacks("is paused")
	sh.Run("move %s a1 --name %s", game, x)
	sh.Run("tournament watch %s", id).Stdout.Contains("Finished early after 1 game: the organizer ended it.")
	for _, command := range []string{"finish", "cancel", "leave --name bo"} {
		sh.Run("tournament %s %s", command, id).Stdout.Contains("already over, so nothing was changed")
	}
	sh.Fail("tournament start %s --round 2", id).Contains("the tournament is over").Lacks("--name")
}

func TestWithdrawnAndRemovedEntrantsCannotJoinAgain(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "--manual-rounds", "bo", "cy", "di", "ed")
	sh.Run("tournament start %s", id)
	liveGame(t, sh, id, "bo")
	sh.Run("tournament leave %s --name bo", id).Stdout.Contains("You have left the tournament.")
	sh.Run("tournament leave %s --player cy", id)
	for _, join := range []string{"tournament join", "tournament join --json", "bot --computer easy --tournament"} {
		sh.Fail("%s %s --name bo", join, id).Contains("you have left this tournament").Lacks("--name")
		sh.Fail("%s %s --name cy", join, id).Contains("the organizer has removed you").Lacks("--name")
	}
	sh.Fail("tournament join %s --name flo", id).Contains("already started", "if you joined under another name")
	standings := sh.Run("tournament show %s", id).Stdout
	standings.Contains("3 forfeited", "withdrawn: the entrant left", "removed: the organizer removed")
	standings.Match(` bo .* withdrawn$`)
	standings.Match(` cy .* removed$`)
	sh.Run("tournament list --mine").Stdout.Match(` running +\d/3 `)
}

func TestTakenNameAdviceFitsHowThePlayerWasChosen(t *testing.T) {
	sh := clitest.NewShell(t)
	token := sh.Serve().SignUp("Bo").Token()
	id := openTournament(sh, "", "bo")
	sh.Fail("tournament join %s --token %s", id, token).Contains("me rename").Lacks("--name")
}

func TestEntrantsWithTheSameNameAreChosenByID(t *testing.T) {
	sh := clitest.NewShell(t)
	organizer, ctx := sh.Serve().SignUp("organizer"), wait.Context(t)
	roster := []client.Place{{Name: "Kim", ExternalID: "s1"}, {Name: "Kim", ExternalID: "s2"}}
	created := must.Do(organizer.CreateTournamentWithPlaces(ctx, "class", client.TournamentSettings{}, roster))(t)
	target := created.ID + " --token " + organizer.Token()
	sh.Run("tournament join %s --json --name one --code %s", created.ID, created.Roster[0].EntryCode)
	sh.Run("tournament show %s", target).Stdout.Contains("Kim (roster ID s2)")
	sh.Fail("tournament leave %s --player kim", target).Contains("roster ID s1, player ID", "roster ID s2, not joined")
	sh.Fail("tournament pause %s --player s2", target).Contains("Kim is on the roster, but has not joined")

	sh.Run("tournament join %s --json --name two --code %s", created.ID, created.Roster[1].EntryCode)
	second := sh.Fail("tournament pause %s --player Kim", target).Match(`roster ID s2, player ID (\S+)$`)
	sh.Run("tournament pause %s --player s2", target).Stdout.Contains("Kim (roster ID s2) is paused.")
	sh.Run("tournament games %s --player s2", target)
	sh.Run("tournament resume %s --player %s", target, second).Stdout.Contains("no longer paused")
	sh.Fail("tournament games %s --player Kim", created.ID).Contains(second).Lacks("roster ID")
}

func TestCurrentGameStaysOnFirstDevice(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	created := sh.WithInput("bo\ncy\n").Run("tournament new --size 1 --move-timeout 1h --roster - --csv")
	id, code := created.Stderr.Match(idPattern), created.Stdout.Match(`^bo,([^,]+),`)
	first := sh.Start("tournament join %s --name laptop --code %s", id, code)
	first.Stdout.Match("You have joined as bo")
	sh.Run("tournament join %s --json --name cy --code %s", id, created.Stdout.Match(`^cy,([^,]+),`))
	sh.Run("tournament start %s", id)
	first.Stdout.Match("Your move")

	second := sh.Start("tournament join %s --name phone --code %s", id, code)
	second.Stdout.Match("Your entry has moved to this device")
	second.Stdout.Match("Your current game stays on the device where it started.")
	first.Interrupt().Wait(cli.ExitSuccess)
	first = sh.Start("tournament join %s --name laptop", id)
	first.Stdout.Match("Finish your current game on this device.")
	first.Stdout.Match("Your move")
	first.Type("a1")
	first.Wait(cli.ExitSuccess).Stdout.Match(`(?s)You \(X\) won.*Your entry has moved to another device`)
	second.Stdout.Match(`cy \(X\) against bo \(O\)`)
	sh.Fail("tournament join %s --name laptop", id).Contains("your entry has moved", "--code")
}

func TestBotFinishesItsGameAfterItsEntryMoves(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	created := sh.WithInput("cy\nbo\n").Run("tournament new --move-timeout 1h --roster - --csv")
	id, code := created.Stderr.Match(idPattern), created.Stdout.Match(`^bo,([^,]+),`)
	sh.Run("tournament join %s --json --name cy --code %s", id, created.Stdout.Match(`^cy,([^,]+),`))
	bot := sh.Start("bot --tournament %s --computer easy --code %s", id, code)
	bot.Stdout.Match("You have joined as bo")
	sh.Run("tournament start %s", id)
	game, _ := liveGame(t, sh, id, "cy")
	sh.Run("tournament join %s --json --name phone --code %s", id, code)
	bot.Stdout.Match("Finish your current game on this device.")

	spectator := sh.Start("watch %s", game)
	spectator.Stdout.Match("to move")
	sh.Run("move %s a1 --name cy", game)
	spectator.Stdout.Match(`bo \(O\) played`)
	sh.Run("resign %s --name cy", game)
	bot.Wait(cli.ExitFailure).Stderr.Match(`your entry has moved to another device.* used there$`)
}
