package serve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func adminCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "admin",
		Short: "Find players and games on a running server, and remove players",
		Long: `Find players and games on a running server, and remove players.
Set TICTACTOE_ADMIN_SECRET to the same admin secret for these commands and for 'serve'.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(adminPlayersCommand(streams), adminGamesCommand(streams), adminRemoveCommand(streams))
	return cmd
}

// An adminBody implements an admin command. The query is the command's arguments, joined by spaces.
type adminBody func(ctx context.Context, admin client.Admin, query string) error

// withAdmin adds the admin flags to cmd, and sets its RunE to connect with the admin secret and call body.
func withAdmin(cmd *cobra.Command, streams stdio.Streams, body adminBody) *cobra.Command {
	r := remote.AddServerFlags(cmd, streams)
	secret := cmd.Flags().String("admin-secret", "",
		"the server's admin `SECRET`; prefer the environment variable TICTACTOE_ADMIN_SECRET")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		if *secret == "" {
			return usage.Errorf("set TICTACTOE_ADMIN_SECRET to the server's admin secret")
		}
		query, err := flags.ParseText(strings.Join(args, " "))
		if err != nil {
			return usage.Errorf("invalid name: %w", err)
		}
		c, err := r.Dialer.Dial(ctx, *secret)
		if err != nil {
			return err
		}
		err = body(ctx, c.Admin(), query)
		if status.Code(err) == codes.Unimplemented {
			return errors.New("admin commands are disabled on this server: start it with TICTACTOE_ADMIN_SECRET set")
		}
		return err
	})
	return cmd
}

func adminPlayersCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "players [NAME or ID]",
		Short: "List players, newest first, or search by id or part of a name",
	}
	list := display.AddListFlags(cmd, streams, "players")
	return withAdmin(cmd, streams, func(ctx context.Context, admin client.Admin, query string) error {
		accounts, err := display.Collect(list, admin.FindPlayers(ctx, query))
		if err != nil {
			return err
		}
		return list.Print(accountTable(accounts), accountsReply(accounts))
	})
}

func adminGamesCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "games [PLAYER]", Short: "List all games or one player's games, newest first"}
	list := display.AddListFlags(cmd, streams, "games")
	return withAdmin(cmd, streams, func(ctx context.Context, admin client.Admin, query string) (err error) {
		var account client.Account
		if query != "" {
			if account, err = findAccount(ctx, admin, query); err != nil {
				return err
			}
		}
		games, err := display.Collect(list, admin.FindGames(ctx, account.Player.ID))
		if err != nil {
			return err
		}
		return list.PrintGames(games, "No games.")
	})
}

func adminRemoveCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove PLAYER",
		Short: "Delete a player by name or id, and erase their name from every game",
		Args:  flags.MinimumArgs(1),
	}
	confirmation := flags.AddConfirmation(cmd, streams)
	return withAdmin(cmd, streams, func(ctx context.Context, admin client.Admin, query string) error {
		account, err := findAccount(ctx, admin, query)
		if err != nil {
			return err
		}
		question := fmt.Sprintf("%s\n%s\nRemove this player?", describeAccounts(account), words.DeletionWarning)
		if err := confirmation.Ask(cmd.Context(), question); err != nil {
			return err
		}
		ctx, cancel := remote.WithTimeout(cmd.Context()) // The first timeout might have expired during the prompt.
		defer cancel()
		if err := admin.RemovePlayer(ctx, account.Player.ID); err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Removed %s. The server log will show when the name has been erased.\n",
			words.NameAndID(account.Player))
		return nil
	})
}
