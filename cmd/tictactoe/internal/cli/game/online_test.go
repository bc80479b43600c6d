package game_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestTwoPlayersAndASpectator(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	x := sh.Start("new")
	id := x.GameID()
	o, spectator := sh.Start("join %s --name bo", id), sh.Start("watch %s", id)
	x.Type("a1 a2 a3")
	o.Type("b1 b2")
	x.Wait(cli.ExitSuccess).Stdout.Contains("You (X) won with the line from a1 to a3.")
	o.Wait(cli.ExitSuccess).Stdout.Contains("ada (X) won")
	spectator.Wait(cli.ExitSuccess).Stdout.Contains("ada (X) won")
	sh.Fail("join %s --name cy", id).Match(`^To watch it: .* watch \S+/` + id + "$")
}

func TestJoiningByLink(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve()
	link := sh.Run("new").Stdout.Match(`^  (http://.*)$`)
	t.Setenv("TICTACTOE_SERVER", "")
	sh.SwitchTo(sh.NewDevice())
	sh.Run("join %s", link).Stdout.Contains("ada (X) to move", server.Addr)
}

func TestInvalidInvitationIsUsageError(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Misuse("join host:port/id").Contains("not a server address")
	sh.Misuse("join ./g.json").Contains("looks like a file")
	sh.Misuse("status ttt_SECRET").Contains("a player key, not an invitation").Lacks("SECRET")
}

func TestUnreachableServerAdviceForAddressAndLink(t *testing.T) {
	sh := clitest.NewShell(t)
	address := testenv.FreeAddr(t)
	sh.Fail("status id --server %s", address).Contains("choose another with --server")
	sh.Fail("status http://%s/id", address).Contains("cannot reach a tictactoe server at").Lacks("--server")
}

func TestPlayAgainstComputerOnServer(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	game := sh.Start("new --computer hard --as O")
	game.Type(everyCell)
	game.Wait(cli.ExitSuccess).Stdout.Match(`hard computer \(X\) won|Draw`)
}

func TestNewFromAnotherServerUsesServerFlag(t *testing.T) {
	sh := clitest.NewShell(t)
	destination, source := sh.Serve(), sh.Serve()
	options := client.GameOptions{BothSides: true, Opening: []engine.Cell{{Row: 1, Col: 1}}}
	game := must.Do(source.SignUp("bo").CreateGame(wait.Context(t), options))(t).Game
	sh.Run("new --server %s --from %s/%s", destination.Addr, source.Addr, game.ID)
	sh.Run("games mine --server %s", destination.Addr).Stdout.Contains("waiting")
	sh.Fail("new --from %s/unknown", source.Addr).Contains("no game has this id on the server at " + source.Addr)
}
