package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/match"
)

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "match", Short: "Play the next person who wants the same rules", Args: takes(0)}
	r := addPlayerFlags(cmd)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd)
	rules.addMoveTimeout("1m, or 7d with a clock")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := rules.check(match.MaxServerSize); err != nil {
			return err
		}
		wanted := play.ToSDK(rules.Rules)
		notice := rules.warn()
		fmt.Fprintf(os.Stderr, "Looking for an opponent: %s. Ctrl-C stops.\n", words.Rules(wanted))
		fmt.Fprintln(os.Stderr, "Nobody is paired with themselves: a second terminal on this account needs another --name.")
		ctx := cmd.Context()
		err := r.takeSeat(ctx, d, arrival{notice: notice}, func(c *client.Client) (client.Seat, error) {
			seat, err := c.FindMatch(ctx, wanted)
			if err == nil && ctx.Err() != nil {
				fmt.Fprintln(os.Stderr, "An opponent came just as you stopped, and the game has started. To play:")
				fmt.Fprintln(os.Stderr, " ", words.Clean(r.ResumeCommand(seat.Game.ID)))
				return seat, ctx.Err()
			}
			return seat, err
		})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	}
	return cmd
}
