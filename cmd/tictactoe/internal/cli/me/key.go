package me

import (
	"context"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func keyCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "key",
		Short: "Show your secret player key, which signs you in on another device",
		Args:  flags.ExactArgs(0),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.BoardFlags|display.PlainFlag)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, _ []string) error {
		session, err := signIn(ctx, r)
		if err != nil {
			return err
		}
		printKey(r, d, session.Player, session.Client.Token())
		return nil
	})
	return cmd
}

func printKey(r *remote.Remote, d *display.Display, player client.Player, token string) {
	token = words.Sanitize(token)
	fmt.Fprintf(d.Out, "This is the player key of %s. "+
		"Keep it secret: anyone who has it can play as you or delete your player.\n\n", words.Player(player))
	fmt.Fprintf(d.Out, "  %s\n\n", token)
	link := words.Sanitize(r.User.KeyLink(token))
	page, err := url.Parse(link)
	if link == "" || err != nil {
		fmt.Fprintf(d.Out, "To sign in from another terminal:\n  tictactoe me use %s %s\n",
			token, words.Sanitize(r.NetworkFlags()))
		return
	}
	advice := "On the other device, open this link in a browser, or pass it to 'tictactoe me use'."
	if dial.IsLocal(page.Hostname()) {
		advice = "Open this link in a browser, or pass it to 'tictactoe me use'. " +
			"Other machines cannot reach this server."
	}
	fmt.Fprintf(d.Out, "%s\n\n  %s\n", advice, link)
	if !d.Plain {
		fmt.Fprint(d.Out, "\n", drawQR(link, d.UseASCII(), d.UseColor()))
	}
}

func useCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "use KEY",
		Short: "Sign in with a player key, or with a link that contains one",
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	confirmation := flags.AddConfirmation(cmd, streams)
	confirm := func(former, next client.Player) error {
		return confirmation.Ask(cmd.Context(), fmt.Sprintf(
			"You are signed in as %s. Switching replaces your saved player key. "+
				"To copy that key first, run 'me key'. To keep both players, use a different --name.\nSwitch to %s?",
			words.NameAndID(former), words.NameAndID(next)))
	}
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		if r.User.Token != "" {
			return usage.Errorf("--token cannot be used with 'me use', because --token never saves a player key")
		}
		before := r.LocalFlags()
		player, err := r.User.UseKey(ctx, args[0], confirm)
		if err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "You are now %s on the server at %s.\n",
			words.NameAndID(player), r.Dialer.Route.Address)
		if after := r.LocalFlags(); after != before {
			fmt.Fprintln(streams.Out, "To use this server in other commands, pass a link to a game, or add", after)
		}
		return nil
	})
	return cmd
}

func replaceKeyCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replace-key",
		Short: "Get a new player key, and revoke the old one on every device",
		Args:  flags.ExactArgs(0),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.BoardFlags|display.PlainFlag|display.JSONFlag)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, _ []string) error {
		session, err := signIn(ctx, r)
		if err != nil {
			return err
		}
		err = session.ReplaceKey(ctx, func(token string) error {
			if d.JSON {
				return display.PrintJSON(d.Out, &pb.ReplaceTokenResponse{Token: token})
			}
			printKey(r, d, session.Player, token)
			return nil
		})
		if err == nil && !d.JSON {
			fmt.Fprintln(d.Out, "\nThe old player key no longer works. Use the new one on your other devices.")
		}
		return err
	})
	return cmd
}
