package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "match", Short: "Play the next person who wants the same rules", Args: takes(0)}
	r := addPlayerFlags(cmd)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd)
	rules.addClock("1m")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := rules.check(serverMaxSize); err != nil {
			return err
		}
		rules.WinLength = cmp.Or(rules.WinLength, rules.Size)
		fmt.Fprintf(os.Stderr, "Looking for an opponent: %s. Ctrl-C stops.\n", words.Rules(rules.Rules))
		fmt.Fprintln(os.Stderr, "Nobody is paired with themselves: a second terminal on this account needs another --name.")
		ctx := cmd.Context()
		err := r.takeSeat(ctx, d, false, func(c *client.Client) (client.Seat, error) { return c.FindMatch(ctx, rules.Rules) })
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	}
	return cmd
}
