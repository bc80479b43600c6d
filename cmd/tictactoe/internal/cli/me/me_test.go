package me_test

import (
	"errors"
	"os"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	keyPattern  = `ttt_\w+`
	linkPattern = `http://\S+#key=\S+`
)

func TestRenaming(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.Fail("me").Contains("no saved player key", `"ada" is created when you first play`)
	sh.Run("new")
	sh.Misuse("me rename '\u200b'").Contains("it has no visible characters")
	sh.Run("me rename Ada L").Stdout.Contains("You are now Ada L.")
	sh.Run("me --json").Stdout.Contains(`"name":"Ada L"`)
	sh.Run("me --name 'Ada L'").Stdout.Contains("You are Ada L")
}

func TestPlayerKeySignsInOnAnotherDevice(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	id := sh.Run("new").GameID()
	sh.Run("me rename Ada L")
	link := sh.Run("me key").Stdout.Contains("anyone who has it can play as you", "▀").Match(linkPattern)

	sh.SwitchTo(sh.NewDevice())
	sh.Run("new")
	sh.WithInput("n\n").Fail("me use '<%s>.'", link).Contains("You are signed in as ada", "nothing was changed")
	sh.WithInput("y\n").Run("me use '%s'", link).Stdout.Contains("You are now Ada L")
	sh.Run("join %s", id).Stdout.Contains("You are already playing X")
	sh.Fail("me use ttt_AAAA").Contains("does not recognize this player key")
	sh.Misuse("me use secret").Contains("not a player key")
}

func TestReplaceKeyRevokesKeyOnOtherDevices(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	laptop, desktop := sh.NewDevice(), sh.NewDevice()
	sh.SwitchTo(laptop)
	sh.Run("me rename Ada L")
	oldKey := sh.Run("me key").Stdout.Match(keyPattern)
	sh.SwitchTo(desktop)
	sh.Run("me use %s", oldKey)

	sh.SwitchTo(laptop)
	sh.Run("me replace-key").Stdout.Lacks(oldKey).Match(keyPattern)
	sh.Run("me --name 'Ada L'").Stdout.Contains("You are Ada L")
	sh.SwitchTo(desktop)
	sh.Fail("me").Contains("no longer recognizes your player key")
	sh.Run("games mine").Stderr.Contains("no longer recognizes your player key")
	sh.Fail("games mine --token %s", oldKey).Contains("does not recognize the player key")
}

func TestTokenFlagIsNotSavedOrLogged(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve("--log-level debug")
	id := sh.Run("new").GameID()
	key := sh.Run("me key").Stdout.Match(keyPattern)
	borrowed := sh.NewDevice()
	sh.SwitchTo(borrowed)
	sh.Run("join %s --token ' %s\r'", id, key).Stdout.Contains("You are already playing X")
	must.Equal(t, "the number of saved files", len(must.Do(os.ReadDir(string(borrowed)))(t)), 0)

	if _, err := server.SignUp("bo").Game(wait.Context(t), key); !errors.Is(err, client.ErrGameNotFound) {
		t.Errorf("using a player key as a game id: got %v, want ErrGameNotFound", err)
	}
	server.Stderr.Match("reason=GAME_NOT_FOUND")
	server.Stderr.Lacks("ttt_").Match(`JoinGame .* player=\w+ game=` + id)
}

func TestDeleteErasesNameAndSavedKey(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve()
	id := sh.Run("new").GameID()
	sh.Fail("me delete").Contains("--yes")
	sh.WithInput("yes\n").Run("me delete").Stdout.Contains("Deleted ada")
	server.Stderr.Match("name erased")
	sh.Run("status %s", id).Stdout.Contains("[deleted player] (X) against [nobody yet] (O)", "Canceled")
	sh.Fail("me").Contains("no saved player key")
}

func TestYesFlagIsNotReadFromEnvironment(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	sh.Run("me rename ada")
	t.Setenv("TICTACTOE_YES", "yes")
	sh.WithInput("n\n").Fail("me delete").Contains("[y/N]")
	sh.Run("me").Stdout.Contains("You are ada")
}
