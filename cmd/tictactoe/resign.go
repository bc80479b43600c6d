package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func resignCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "resign ID", Short: "Give a game up, or call off one that has not started", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withJSON(cmd)
	onlyIfWaiting := cmd.Flags().Bool("only-if-waiting", false, "only call the game off, and fail if it has started")
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		return r.AsSeatedPlayer(ctx, func(c *client.Client) error {
			giveUp := c.Resign
			if *onlyIfWaiting {
				giveUp = c.CallOff
			}
			game, err := giveUp(ctx, id)
			if err != nil {
				return err
			}
			return d.report(play.Seen(game, engine.None), &pb.ResignResponse{Game: game.Proto()})
		})
	})
	return cmd
}
