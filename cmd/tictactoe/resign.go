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
	cmd.RunE = r.onGame(func(ctx context.Context, id string, _ []string) error {
		return r.AsPlayer(ctx, func(c *client.Client) error {
			game, err := c.Resign(ctx, id)
			if err != nil {
				return err
			}
			return d.report(play.Seen(game, engine.None), &pb.ResignResponse{Game: game.Proto()})
		})
	})
	return cmd
}
