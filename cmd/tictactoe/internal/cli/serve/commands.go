// Package serve implements the commands for server operators.
package serve

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

// Commands returns the commands that run, administer, back up and measure a server.
func Commands(streams stdio.Streams) []*cobra.Command {
	return []*cobra.Command{
		serveCommand(streams), adminCommand(streams), backupCommand(streams), restoreCommand(streams),
		copyCommand(streams), benchCommand(streams),
	}
}
