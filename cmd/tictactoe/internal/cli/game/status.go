package game

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/history"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/engine"
)

func statusCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "status ID", Short: "Show the current state of a game", Args: flags.ExactArgs(1)}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, scriptFlags)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		c, id, err := r.ConnectTo(ctx, args[0])
		if err != nil {
			return err
		}
		game, err := c.Game(ctx, id)
		if err != nil {
			return err
		}
		return d.PrintResult(play.PositionFor(game, engine.None), history.StatusReply(game, nil))
	})
	return cmd
}
