package game_test

import (
	"bufio"
	"os"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestAnalyzeJSONStopsInMidGameWhenPipeCloses(t *testing.T) {
	clitest.NewShell(t).WriteFile("games.jsonl", edgeReply+undecidedGomoku)
	reader, writer, err := os.Pipe()
	must.NoError(t, err)
	defer writer.Close()
	go func() { // This acts like 'head -1'.
		bufio.NewScanner(reader).Scan()
		_ = reader.Close()
	}()
	var stderr strings.Builder
	status := cli.Run(wait.Context(t), stdio.Streams{Out: writer, Err: &stderr}, clitest.Version,
		strings.Fields("tictactoe analyze games.jsonl --json --move-time 1h"))
	if status != cli.ExitFailure || !strings.Contains(stderr.String(), "broken pipe") {
		t.Errorf("got status %d and %q, want a failure because of the broken pipe", status, stderr.String())
	}
}
