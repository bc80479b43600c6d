package game

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

func watchCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch INVITE",
		Short: "Watch a game as a spectator",
		Long:  "Watch a game as a spectator.\n" + inviteHelp,
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.BoardFlags|display.PlainFlag)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		c, id, err := r.ConnectTo(ctx, args[0])
		if err != nil {
			return err
		}
		return d.Play(ctx, play.Online{Client: c, ID: id}, play.Options{Connection: r.Connection})
	})
	return cmd
}
