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
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

func moveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "move ID CELL", Short: "Make one move, such as b2", Args: func(cmd *cobra.Command, args []string) error {
		return takes(2)(cmd, args[:min(2, len(args))]) // The cell may be two words.
	}}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withJSON(cmd)
	offerDraw := cmd.Flags().Bool("offer-draw", false, "offer a draw with the move")
	cmd.RunE = r.withID(func(ctx context.Context, id string, rest []string) error {
		name := strings.Join(rest, " ")
		if _, err := d.notation.On(match.MaxServerSize).Parse(name); err != nil {
			return remote.UsageError{Err: err}
		}
		return r.AsSeatedPlayer(ctx, func(c *client.Client) error {
			game, err := c.Game(ctx, id)
			if err != nil {
				return err
			}
			cells := d.notation.On(game.Rules.Size)
			cell, _ := cells.Parse(name) // A name that can be read for one board can be for any.
			game, err = c.Move(ctx, game, cell, client.WithDrawOffer(*offerDraw))
			if errors.Is(err, client.ErrWaiting) {
				return fmt.Errorf("%w\nTo take the other seat yourself: %s", err, r.SecondSeatCommand(id))
			} else if err != nil {
				return cells.Restate(err, cell)
			}
			return d.report(play.Seen(game, game.LastMove.Mark), &pb.MoveResponse{Game: game.Proto()})
		})
	})
	return cmd
}
