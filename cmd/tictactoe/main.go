// Command tictactoe is the server for networked tic-tac-toe and gomoku, and a terminal client for it.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/interrupt"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

// stamped is the version set at link time with -ldflags -X, if any.
var stamped string

func main() {
	ctx := interrupt.Notify(context.Background())
	streams := stdio.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	os.Exit(cli.Run(ctx, streams, version(), os.Args))
}

func version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
