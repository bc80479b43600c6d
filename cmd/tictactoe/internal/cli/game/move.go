package game

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

func moveCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "move ID CELL", Short: "Make one move, such as b2", Args: flags.MinimumArgs(2)}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, scriptFlags)
	offerDraw := cmd.Flags().Bool("offer-draw", false, "offer a draw with the move")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		cellName := strings.Join(args[1:], " ")
		if _, err := d.Notation.On(match.MaxServerSize).Parse(cellName); err != nil {
			return usage.Error{Err: err}
		}
		c, id, err := signInToGame(ctx, r, args[0])
		if err != nil {
			return err
		}
		game, err := c.Game(ctx, id)
		if err != nil {
			return err
		}
		cellNames := d.Notation.On(game.Rules.Size)
		cell, _ := cellNames.Parse(cellName) // Cannot fail: parsing does not depend on the board size.
		game, err = c.Move(ctx, game, cell, client.WithDrawOffer(*offerDraw))
		if errors.Is(err, client.ErrWaiting) {
			return fmt.Errorf("%w\nTo take the other seat yourself: %s", err, r.SecondSeatCommand(id))
		} else if err != nil {
			return cellNames.Restate(err, cell)
		}
		return d.PrintResult(play.PositionFor(game, game.LastMove.Mark), &pb.MoveResponse{Game: game.Proto()})
	})
	return cmd
}
