package game

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/match"
)

func matchCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match",
		Short: "Play a random opponent who wants the same rules",
		Args:  flags.ExactArgs(0),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, seatFlags)
	rules := flags.AddRules(cmd)
	rules.AddMoveTimeout(flags.PairedTimeoutHelp)
	cmd.RunE = r.RunE(func(ctx context.Context, _ []string) error {
		if err := rules.Complete(match.MaxServerSize); err != nil {
			return err
		}
		notice := rules.Warn(streams.Err)
		if err := findAndPlay(ctx, r, d, play.ToSDK(rules.Rules), notice); !errors.Is(err, context.Canceled) {
			return err
		}
		return nil
	})
	return cmd
}

func findAndPlay(ctx context.Context, r *remote.Remote, d *display.Display, rules client.Rules, notice string) error {
	fmt.Fprintf(d.Err, "Looking for an opponent: %s. Press Ctrl-C to stop.\n", words.Rules(rules))
	fmt.Fprintln(d.Err, "You are never paired with yourself. To play from a second terminal, use a different --name.")
	session, err := r.SignInOrSignUp(ctx)
	if err != nil {
		return err
	}
	seat, err := session.Client.FindMatch(ctx, rules)
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		fmt.Fprintln(d.Err, "An opponent was found just as you canceled, so the game has started. To play it:")
		fmt.Fprintln(d.Err, " ", words.Sanitize(r.ResumeCommand(seat.Game.ID)))
		return nil
	}
	return playOnline(ctx, r, d, session.Client, seat, play.Options{Notice: notice})
}
