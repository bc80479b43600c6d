package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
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
			before := newestGame(ctx, c)
			seat, err := c.FindMatch(ctx, wanted)
			if errors.Is(err, context.Canceled) {
				r.tellOfLateMatch(c, before)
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

// newestGame returns the player's newest game, or none if that cannot be learned.
func newestGame(ctx context.Context, c *client.Client) client.Game {
	for game, err := range c.ListGames(ctx, client.MyGames) {
		if err == nil {
			return game
		}
	}
	return client.Game{}
}

// tellOfLateMatch speaks up if an opponent came in the moment that the search was stopped.
func (r *serverFlags) tellOfLateMatch(c *client.Client, before client.Game) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	time.Sleep(250 * time.Millisecond) // A pairing that is under way has been stored by now.
	if game := newestGame(ctx, c); game.ID != before.ID && game.Turn != engine.None {
		fmt.Fprintf(os.Stderr, "An opponent came just as you stopped, and the clock is running. To play:\n  %s\n", words.Clean(r.ResumeCommand(game.ID)))
	}
}
