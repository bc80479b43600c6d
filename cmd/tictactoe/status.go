package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status ID", Short: "Show a game as it stands", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withJSON(cmd)
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		return r.AsAnyone(func(c *client.Client) error {
			game, err := c.Game(ctx, id)
			if err != nil {
				return err
			}
			return d.report(play.Seen(game, engine.None), statusReply(game))
		})
	})
	return cmd
}

func statusReply(game client.Game) *pb.GetStatusResponse {
	wire := game.Proto()
	return &pb.GetStatusResponse{Status: wire.GetStatus(), Game: wire}
}
