package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func moveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "move ID CELL", Short: "Make one move, such as b2", Args: func(cmd *cobra.Command, args []string) error {
		return takes(2)(cmd, args[:min(2, len(args))]) // The cell may be two words.
	}}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withJSON(cmd)
	cmd.RunE = r.onGame(func(ctx context.Context, id string, rest []string) error {
		cell, err := engine.ParseCell(strings.Join(rest, " "))
		if err != nil {
			return remote.UsageError{Err: err}
		}
		return r.AsPlayer(ctx, func(c *client.Client) error {
			game, err := c.Game(ctx, id)
			if err == nil {
				game, err = c.Move(ctx, game, cell)
			}
			if errors.Is(err, client.ErrWaiting) {
				return fmt.Errorf("%w\nTo take the other seat yourself: %s", err, r.SecondSeatCommand(id))
			} else if err != nil {
				return err
			}
			return d.report(play.Seen(game, game.LastMove.Mark), &pb.MoveResponse{Game: game.Proto()})
		})
	})
	return cmd
}
