package me_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// The names of the files depend on the server's port, so this test writes them as the first release with format 3 did.
// Their names and contents must never change.
func TestKeysSavedInFormat3StillWork(t *testing.T) {
	sh := clitest.NewShell(t)
	server, device := sh.Serve(), sh.NewDevice()
	sh.SwitchTo(device)
	ctx, c := wait.Context(t), server.SignUp(composed)
	installation := must.Do(c.ServerInfo(ctx))(t).InstallationID
	save := func(dir, subject, content string) {
		hash := sha256.Sum256([]byte(subject))
		dir = filepath.Join(string(device), "tictactoe", dir)
		must.NoError(t, os.MkdirAll(dir, 0o700))
		sh.WriteFile(filepath.Join(dir, fmt.Sprintf("%x", hash[:16])), content)
	}
	scope := strings.Replace(server.Addr, "127.0.0.1", "localhost", 1)
	save("tokens", scope+"\n"+composed, "ttt_WIPED\n"+c.Token()+"\n")
	save("servers", installation, `{"server":"`+server.Addr+`","tls":{}}`+"\n")
	save("names", installation, composed+"\n")

	id := must.Do(c.CreateTournament(ctx, "cup", client.TournamentSettings{}, nil))(t).ID
	sh.Run("backup copy.db --db %s", cmdline.Join(server.DB))
	clone := sh.Serve("--db copy.db")

	// Signing in saves the server and the name again, so first run the commands that need those two lists.
	sh.Fail("me delete --yes --name %s --server %s", composed, clone.Addr).
		Contains("claims to be the same server as " + server.Addr)
	sh.Fail("tournament start %s", id).Contains(`Your saved player "` + composed + `" is the organizer`)
	sh.Run("me --name %s", composed).Stdout.Contains("You are " + composed)
}
