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

func resignCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resign ID",
		Short: "Resign a game, or cancel one that has not started",
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, scriptFlags)
	onlyIfWaiting := cmd.Flags().Bool("only-if-waiting", false,
		"cancel the game if it has not started, and fail instead of resigning if it has")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		c, id, err := signInToGame(ctx, r, args[0])
		if err != nil {
			return err
		}
		end := c.Resign
		if *onlyIfWaiting {
			end = c.CallOff
		}
		game, err := end(ctx, id)
		if err != nil {
			return err
		}
		return d.PrintResult(play.PositionFor(game, engine.None), &pb.ResignResponse{Game: game.Proto()})
	})
	return cmd
}
