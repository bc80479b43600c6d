package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "replay ID", Short: "Go through a game move by move", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withJSON(cmd)
	cmd.RunE = r.onGame(func(ctx context.Context, id string, _ []string) error {
		return r.AsAnyone(func(c *client.Client) error {
			game, moves, err := c.History(ctx, id)
			if err != nil {
				return err
			} else if d.json {
				return printJSON(historyReply(game, moves))
			}
			record, err := play.Replay(ctx, game, moves)
			if err != nil {
				return err
			}
			t, usable := d.terminal()
			if !usable {
				d.console().Replay(record)
				return nil
			}
			defer d.console().Show(record.Last())
			return t.Replay(cmd.Context(), record) // The user may take as long as they like.
		})
	})
	return cmd
}

func historyReply(game client.Game, moves []engine.Move) *pb.GetStatusResponse {
	reply := statusReply(game)
	for _, m := range moves {
		reply.Moves = append(reply.Moves, &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: pb.Mark(m.Mark)})
	}
	return reply
}
