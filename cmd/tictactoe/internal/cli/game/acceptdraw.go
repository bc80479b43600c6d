package game

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func acceptDrawCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "accept-draw ID",
		Short: "Accept a draw that your opponent offered with their last move",
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, scriptFlags)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		c, id, err := signInToGame(ctx, r, args[0])
		if err != nil {
			return err
		}
		game, err := c.Game(ctx, id)
		if err != nil {
			return err
		}
		if game, err = c.AcceptDraw(ctx, game); err != nil {
			return err
		}
		return d.PrintResult(play.PositionFor(game, engine.None), &pb.AcceptDrawResponse{Game: game.Proto()})
	})
	return cmd
}
