package tournament_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
)

func TestOrganizerSeesRosterIDsOfNamesakes(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.WriteFile("class.csv", "Name,ID\nWei Chen,0004102\nWei Chen,0004103\n")
	created := sh.Run("tournament new --move-timeout 1h --roster class.csv --csv")
	id := created.Stderr.Match(idPattern)
	join := func(name, rosterID string) {
		code := created.Stdout.Match(`^Wei Chen,([^,]+),.*` + rosterID)
		sh.Run("tournament join %s --json --name %s --code %s", id, name, code)
	}
	join("one", "0004102")
	sh.Run("tournament show %s", id).Stdout.Contains("Wei Chen (roster ID 0004102)")
	join("two", "0004103")
	sh.Run("tournament start %s", id)
	liveGame(t, sh, id, "0004103")
	join("phone", "0004103") // The game stays with the previous player.
	for _, command := range []string{"show", "games"} {
		sh.Run("tournament %s %s", command, id).Stdout.
			Contains("Wei Chen (roster ID 0004102)", "Wei Chen (roster ID 0004103)").Lacks(`\(id `)
		sh.Run("tournament %s %s --name one", command, id).Stdout.Contains("Wei Chen (id ").Lacks("000410")
	}
	sh.Run("tournament pause %s --player 0004103", id).Stdout.Match(`^To resume: .* --player 0004103$`)
	sh.Run("tournament leave %s --player 0004103", id).Stderr.Contains("Removed: Wei Chen (roster ID 0004103)")
}

func TestRulingThatConfirmsTheResultSaysSo(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "", "bo", "cy")
	sh.Run("tournament start %s", id)
	game, x := liveGame(t, sh, id, "bo")
	sh.Run("tournament show %s", id).Stdout.Contains("no estimate yet.")
	sh.Run("move %s a1 --name %s", game, x)
	sh.Run("tournament watch %s", id)
	sh.Run("tournament show %s", id).Stdout.Contains("no estimate.")
	sh.Run("tournament set-result %s %s x", id, game).Stdout.Contains("only confirms that result").Lacks("updated")
	sh.Run("tournament set-result %s %s clear", id, game).Stdout.Contains("It has been removed").Lacks("updated")
}

func TestStandingsExplainAByeWhoseRoundWasCutShort(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "--format swiss --games 4", "bo", "cy", "di")
	sh.Run("tournament start %s", id)
	liveGame(t, sh, id, "bo")
	sh.Run("tournament show %s", id).Stdout.Contains("include 4 points").Match(`^1 +di +4 .* bye`)
	sh.Run("tournament finish %s", id)
	sh.Run("tournament show %s", id).Stdout.Contains("was reduced").Lacks("include 4 points").Match(`^1 +di +1 .* bye`)
	sh.Run("tournament cancel %s", id)
	sh.Run("tournament show %s", id).Stdout.Lacks("bye").Match(` di +0 `)
}

func TestProgressMentionsDelayedGames(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := openTournament(sh, "--manual-rounds", "bo", "cy", "di", "ed")
	sh.Run("tournament pause %s --player bo", id).Stdout.Match(`^To resume: .* --player bo$`)
	sh.Run("tournament start %s", id)
	game, x := liveGame(t, sh, id, "cy")
	sh.Run("move %s a1 --name %s", game, x)
	watch := sh.Start("tournament watch %s", id)
	watch.Stdout.Match("Round 1 is over: 1 of 6 games played. Waiting for the organizer")
	sh.Run("tournament resume %s --player bo", id)
	watch.Stdout.Match("Round 1 is over, except for games that a pause delayed: .* The organizer can start round 2.")
}
