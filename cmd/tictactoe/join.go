package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
)

func joinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join INVITE",
		Short: "Take the open seat of a game, or come back to your own",
		Long:  "Take the open seat of a game, or come back to your own.\nINVITE is ID, HOST:PORT/ID, or the link to the game's page.",
		Args:  takes(1),
	}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		err = r.takeSeat(ctx, d, arrival{returning: true}, func(c *client.Client) (client.Seat, error) { return c.JoinGame(ctx, id) })
		if errors.Is(err, client.ErrGameFull) {
			err = r.WrongPlayer(err)
		}
		if errors.Is(err, client.ErrGameFull) || errors.Is(err, client.ErrGameOver) {
			return fmt.Errorf("%w\nTo look on: %s", err, remote.Command("watch", r.Invite(id)))
		}
		return err
	}
	return cmd
}
