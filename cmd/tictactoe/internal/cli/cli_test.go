package cli_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestHelpVersionAndCompletion(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Run("").Stdout.Contains("tictactoe play --computer")
	sh.Run("version").Stdout.Equals("tictactoe version " + clitest.Version + "\n")
	sh.Run("completion bash").Stdout.Contains("complete")
	sh.Run("help").Stdout.Match(`(?s)^Playing:\n  play .*^Scripting:.*^Tournaments and engines:.*^Running a server:`)
	sh.Run("help tournament run").Stdout.Contains("--concurrency")
	sh.Run("serve --help").Stdout.Contains("--listen").Lacks(`default (false|\[\]|0)`)
}

func TestUsageErrorPointsToHelp(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Misuse("nonsense").Contains("unknown command", "See 'tictactoe --help'.")
	sh.Misuse("help nonsense").Contains("unknown command")
	sh.Misuse("play --unknown").Contains("unknown flag", "See 'tictactoe play --help'.")
	sh.Misuse("me nonsense").Contains("unknown command")
	sh.Misuse("join").Equals("tictactoe: usage: tictactoe join INVITE [flags]\nSee 'tictactoe join --help'.\n")
}

func TestControlCharactersInErrorsAreReplaced(t *testing.T) {
	clitest.NewShell(t).Fail("replay '\x1b[2J.sgf'").Contains("?[2J.sgf").Lacks("\x1b")
}

func TestLenientFlagParsing(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Run("play --size 015 --win ' 5 '").Stdout.Contains("15x15, 5 in a row")
	sh.Run(`play --size 15×15 --computer '"Easy"' --ascii=on`).Stdout.Contains("15x15")
	sh.Misuse("play --size 15x19").Contains("the board must be square")
	sh.Misuse("play --win five").Contains("expected a whole number")
}

func TestFlagOverridesEnvironmentVariable(t *testing.T) {
	sh := clitest.NewShell(t)
	t.Setenv("TICTACTOE_SIZE", "5")
	t.Setenv("TICTACTOE_PLAIN", "yes")
	sh.Run("play").Stdout.Contains("5x5")
	sh.Run("play --size 4").Stdout.Contains("4x4")
}

func TestErrorNamesInvalidEnvironmentVariable(t *testing.T) {
	sh := clitest.NewShell(t)
	t.Setenv("TICTACTOE_SIZE", "large")
	sh.Misuse("play").Contains("TICTACTOE_SIZE")
	t.Setenv("TICTACTOE_PLAIN", "perhaps")
	sh.Misuse("play --size 3").Match("TICTACTOE_PLAIN: .*expected yes or no")
}

func TestPbrainFileNameRunsBrainCommand(t *testing.T) {
	var out strings.Builder
	streams := stdio.Streams{In: strings.NewReader("ABOUT\nEND\n"), Out: &out, Err: io.Discard}
	status := cli.Run(t.Context(), streams, "v1.2.3", []string{filepath.Join("engines", "PBRAIN-tictactoe.exe")})
	must.Equal(t, "the exit status", status, cli.ExitSuccess)
	if !strings.Contains(out.String(), `version="v1.2.3"`) {
		t.Errorf("ABOUT: got %q, want version v1.2.3", out.String())
	}
}
