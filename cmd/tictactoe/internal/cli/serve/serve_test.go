package serve_test

import (
	"encoding/json"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/load"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestInvalidFlagsAreUsageErrors(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Misuse("serve --limits games=3").Contains(`unknown limit "games"; the limits are address-connections,`)
	sh.Misuse("serve --limits sign-ups=0").Contains("sign-ups=N")
	sh.Misuse("serve --tls-cert cert.pem").Contains("--tls-cert and --tls-key must be used together")
	sh.Misuse("serve --trusted-proxy proxy.example").Contains("an IP address or a network")
	sh.Misuse("bench --seconds NaN").Contains("--seconds must be greater than 0")
	sh.Misuse("copy").Contains("--to must be")
}

func TestBackupAndRestore(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve("--db live.db")
	before := sh.Run("new").GameID()
	sh.Run("backup backup.db --db live.db")
	after := sh.Run("new").GameID()
	server.Interrupt().Wait(cli.ExitSuccess)

	sh.Run("restore backup.db --db live.db").Stdout.Contains("Restored backup.db", "The previous database was saved as")
	restored := sh.Serve("--db live.db")
	sh.Run("status %s/%s", restored.Addr, before)
	sh.Fail("status %s/%s", restored.Addr, after).Contains("no game has this id")
}

func TestLimitsAndNoComputerApplyToPlayers(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve("--no-computer", "--limits 'unfinished-games=1, sign-ups=off'")
	sh.Run("new")
	sh.Fail("new").Contains("the limit is 1")
	sh.Fail("new --computer easy --name bo").Contains("are disabled on this server", "play --computer")
}

func TestAdminRequiresAdminSecret(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve("--admin-secret sesame")
	sh.Misuse("admin players").Contains("TICTACTOE_ADMIN_SECRET")
	sh.Fail("admin players --admin-secret guess").Contains("the admin secret is missing or incorrect")
	sh.Fail("admin players --admin-secret sesame --server %s", sh.Serve().Addr).Contains("admin commands are disabled")
}

func TestAdminFindsAndRemovesPlayers(t *testing.T) {
	sh := clitest.NewShell(t)
	t.Setenv("TICTACTOE_ADMIN_SECRET", "sesame")
	server := sh.Serve()
	sh.Run("new --name 'Spam Name'")
	server.SignUp("Spam Name")

	sh.Run("admin games").Stdout.Contains("Spam Name (X), [nobody yet] (O)")
	id := sh.Run("admin players spam").Stdout.Match(`^(\w+) .* 1 +1 +Spam Name$`)
	sh.Fail("admin remove Spam --yes").Contains("only part of a name", id)
	sh.Fail("admin remove Spam Name --yes").Contains("use one of these ids", id)
	sh.Run("admin games %s --json", id).Stdout.Contains(`"id":"` + id)

	removal := sh.WithInput("y\n").Run("admin remove %s", id)
	removal.Stderr.Contains("cannot be undone")
	removal.Stdout.Contains("Removed Spam Name")
	server.Stderr.Match(`(?s)player removed by the operator.*name erased`)
	sh.Run("admin games").Stdout.Contains("canceled  [deleted player] (X)")
	sh.Run("admin remove 'Spam Name' --yes").Stdout.Contains("Removed")
	sh.Run("admin players").Stderr.Contains("No players found.")
}

func TestBench(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	bench := sh.Run("bench --matches 2 --size 4 --spectators 3 --seconds 0.3")
	bench.Stderr.Contains("100%")
	bench.Stdout.Contains("moves per second", "p99")

	var result load.Result
	report := sh.Run("bench --matches 1 --seconds 0.1 --json").Stdout.Contains(`"moves"`, `"p50_ms"`, `"p99_ms"`)
	must.NoError(t, json.Unmarshal([]byte(report.String()), &result))
	if result.Moves < 1 || result.P50 > result.P99 {
		t.Errorf("got %+v, want at least one move and P50 <= P99", result)
	}
	sh.Fail("bench --matches 400").Contains("too many sign-ups", "--no-limits")
}
