package main

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "watch INVITE", Short: "Follow a game as a spectator", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := r.Locate(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return r.AsAnyone(func(c *client.Client) error {
			r.connection.Client = c
			return d.play(cmd.Context(), play.Online{Client: c, ID: id}, play.Options{Connection: &r.connection})
		})
	}
	return cmd
}
