package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new",
		Short:   "Start a game on a server and invite an opponent",
		Example: "  tictactoe new\n  tictactoe new --gomoku --clock 10m+5s --listed",
		Args:    takes(0),
	}
	var options client.GameOptions
	addOpponentFlags(cmd, &options.Computer, &options.Mark)
	cmd.Flags().BoolVar(&options.Listed, "listed", false, "show the game to everyone in 'tictactoe games'")
	r := addPlayerFlags(cmd)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd)
	rules.addMoveTimeout("7d")
	start := addStartFlags(cmd, r, rules, d)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, err := start.read(cmd.Context(), match.MaxServerSize)
		if err != nil {
			return err
		}
		options.Mark = start.side(options.Mark, g)
		return r.create(cmd.Context(), d, options, g, rules.warn())
	}
	return cmd
}

// create starts a game with the rules of a record, and its moves for an opening, and plays it.
func (r *serverFlags) create(ctx context.Context, d *display, options client.GameOptions, from record.Game, notice string) error {
	options.Rules = play.ToSDK(from.Rules)
	options.Opening = from.Cells(len(from.Moves))
	return r.takeSeat(ctx, d, arrival{notice: notice}, func(c *client.Client) (client.Seat, error) {
		return c.CreateGame(ctx, options)
	})
}
