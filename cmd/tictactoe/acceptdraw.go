package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func acceptDrawCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "accept-draw ID", Short: "Accept the draw that the opponent's last move offered", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withJSON(cmd)
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		return r.AsSeatedPlayer(ctx, func(c *client.Client) error {
			game, err := c.Game(ctx, id)
			if err == nil {
				game, err = c.AcceptDraw(ctx, game)
			}
			if err != nil {
				return err
			}
			return d.report(play.Seen(game, engine.None), &pb.AcceptDrawResponse{Game: game.Proto()})
		})
	})
	return cmd
}
