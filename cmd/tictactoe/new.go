package main

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new",
		Short:   "Start a game on a server and invite an opponent",
		Example: "  tictactoe new\n  tictactoe new --size 15 --win 5 --move-timeout 1m --listed",
		Args:    takes(0),
	}
	var options client.GameOptions
	addOpponentFlags(cmd, &options.Computer, &options.Mark)
	cmd.Flags().BoolVar(&options.Listed, "listed", false, "show the game to everyone in 'tictactoe games'")
	r := addPlayerFlags(cmd)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd)
	rules.addClock("7d")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := rules.check(serverMaxSize); err != nil {
			return err
		}
		options.Rules = rules.Rules
		ctx := cmd.Context()
		return r.takeSeat(ctx, d, false, func(c *client.Client) (client.Seat, error) { return c.CreateGame(ctx, options) })
	}
	return cmd
}
