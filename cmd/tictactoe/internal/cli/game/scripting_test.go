package game_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPlayGameWithScriptingCommands(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("new --listed --size 4 --win 3 --as o").GameID()
	sh.Run("games").Stdout.Contains(id + "  4x4, 3 in a row  0      waiting")
	sh.Run("join %s --name 名前", id).Stdout.Contains("Your move (X).", "--name 名前")
	sh.Fail("move %s a1 --name bo", id).Contains("not playing in this game", "--name")
	sh.Fail("move %s e5 --name 名前", id).Contains("e5 is off the board")
	sh.Run("move %s d 4 --name 名前 --json", id).Stdout.Contains(`"rows":["....","....","....","...X"]`)
	sh.Run("games live --json").Stdout.Contains(`{"games":[{"id":"` + id)
	sh.Fail("resign %s --only-if-waiting", id).Contains("started")
	sh.Run("resign %s", id).Stdout.Contains("名前 (X) won: O resigned.")
	sh.Run("status %s --json", id).Stdout.Contains(`"endReason":"END_REASON_RESIGNATION"`)
	sh.Run("games mine").Stdout.Contains("X won")
	sh.Run("games unfinished").Stderr.Contains("No games")
}

func TestOfferAndAcceptDraw(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("new").GameID()
	sh.Run("join %s --name bo", id)
	sh.Run("move %s b2 --offer-draw", id)
	sh.Run("accept-draw %s --name bo", id).Stdout.Contains("Draw by agreement")
}

func TestListStopsAtLimit(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	older, newer := sh.Run("new").GameID(), sh.Run("new").GameID()
	list := sh.Run("games mine --limit 1")
	list.Stdout.Contains(newer).Lacks(older)
	list.Stderr.Contains("Showing the first 1.")
	sh.Run("games mine --limit 2").Stderr.Equals("")
}

func TestScriptingCommandErrors(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.Misuse("move id 11").Contains("such as b2")
	sh.Misuse("games everything").Contains("open, live, mine or unfinished")
	sh.Misuse("new --name 'a\x1bb'").Contains("--name", "U+001B")
	sh.Fail("status unknown").Contains("no game has this id")
}

func TestScriptingCommandsDoNotSignUp(t *testing.T) {
	sh := clitest.NewShell(t)
	bo := sh.Serve("--admin-secret sesame").SignUp("bo")
	id := must.Do(bo.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
	sh.Run("games mine").Stderr.Contains("No games")
	sh.Run("status %s", id)
	sh.Fail("resign %s", id).Contains(`you have no saved player key for this server (you are "ada"`)
	sh.Run("admin players --admin-secret sesame").Stdout.Contains(" bo\n").Lacks(" ada$")
}
