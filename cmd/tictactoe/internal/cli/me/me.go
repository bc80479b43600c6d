// Package me implements the commands that show and manage the user's player.
package me

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

// Command returns 'me' and its subcommands.
func Command(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "me", Short: "Show and manage your player and player key", Args: cobra.NoArgs}
	cmd.AddCommand(
		renameCommand(streams), keyCommand(streams), useCommand(streams), replaceKeyCommand(streams),
		deleteCommand(streams),
	)
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.JSONFlag)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, _ []string) error {
		session, err := signIn(ctx, r)
		if err != nil {
			return err
		}
		if d.JSON {
			return display.PrintJSON(d.Out, &pb.GetPlayerResponse{Player: display.PlayerProto(session.Player)})
		}
		fmt.Fprintf(d.Out, "You are %s on the server at %s.\n", words.NameAndID(session.Player), r.Dialer.Route.Address)
		return nil
	})
	return cmd
}

// signIn connects as the user's player. If the user has no player, the error explains how to get one.
func signIn(ctx context.Context, r *remote.Remote) (*identity.Session, error) {
	session, err := r.SignIn(ctx)
	if errors.Is(err, identity.ErrNoPlayer) {
		err = fmt.Errorf("%w\nA player named %q is created when you first play. "+
			"To use a player from another device: %s",
			err, r.User.PlayerName(), cmdline.Self("me", "use", "KEY"))
	}
	return session, err
}

func renameCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "rename NAME", Short: "Change your name for future games", Args: flags.MinimumArgs(1)}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.JSONFlag)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		name, err := names.Parse(strings.Join(args, " "))
		if err != nil {
			return usage.Error{Err: err}
		}
		session, err := r.SignInOrSignUp(ctx)
		if err != nil {
			return err
		}
		renamed, err := session.Rename(ctx, name)
		if err != nil {
			return err
		}
		if d.JSON {
			return display.PrintJSON(d.Out, &pb.RenamePlayerResponse{Player: display.PlayerProto(renamed)})
		}
		fmt.Fprintf(d.Out, "You are now %s. Games that you have already joined keep your previous name.\n",
			words.Player(renamed))
		return nil
	})
	return cmd
}

func deleteCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "delete",
		Short: "Delete your player, and erase your name from every game",
		Args:  flags.ExactArgs(0),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	confirmation := flags.AddConfirmation(cmd, streams)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, _ []string) error {
		session, err := signIn(ctx, r)
		if err != nil {
			return err
		}
		player := words.NameAndID(session.Player)
		question := fmt.Sprintf("%s\nDelete %s at %s?", words.DeletionWarning, player, r.Dialer.Route.Address)
		if err := confirmation.Ask(cmd.Context(), question); err != nil {
			return err
		}
		ctx, cancel := remote.WithTimeout(cmd.Context()) // The first timeout might have expired during the prompt.
		defer cancel()
		if err := session.Delete(ctx); err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Deleted %s.\n", player)
		return nil
	})
	return cmd
}
