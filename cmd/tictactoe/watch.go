package main

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "watch INVITE", Short: "Follow a game as a spectator", Args: takes(1)}
	r, d := addRemoteFlags(cmd), addDisplayFlags(cmd).withScreen(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := r.locate(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return r.asAnyone(func(c *client.Client) error {
			return d.sit(cmd.Context(), table.Sitting{Table: table.Online{Client: c, ID: id}, Link: &r.link})
		})
	}
	return cmd
}
