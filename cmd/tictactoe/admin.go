package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

// maxCandidates bounds the players who are offered for a name that several have.
const maxCandidates = 20

func adminCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "admin",
		Short: "Find players and games on a running server, and remove a player",
		Long:  "Find players and games on a running server, and remove a player.\nThese commands and 'serve' need the same secret, in TICTACTOE_ADMIN_SECRET.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(adminPlayersCommand(), adminGamesCommand(), adminRemoveCommand())
	return cmd
}

// asOperator makes a command of f, which calls the operator's service.
func asOperator(cmd *cobra.Command, f func(ctx context.Context, admin client.Admin, query string) error) {
	r := addServerFlags(cmd)
	secret := cmd.Flags().String("admin-secret", "", "the `SECRET` that the server was given; best set as a variable")
	cmd.RunE = withTimeout(func(ctx context.Context, args []string) error {
		if *secret == "" {
			return misuse("set TICTACTOE_ADMIN_SECRET to the secret that the server was given")
		}
		var query freeText
		if err := query.Set(strings.Join(args, " ")); err != nil {
			return misuse("the name: %w", err)
		}
		err := r.With(*secret, func(c *client.Client) error { return f(ctx, c.Admin(), string(query)) })
		if status.Code(err) == codes.Unimplemented {
			return errors.New("the server has no operator: start it with a secret in TICTACTOE_ADMIN_SECRET")
		}
		return err
	})
}

func adminPlayersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "players [NAME or ID]", Short: "List players, the newest first, or find some by a part of their name"}
	l := addListFlags(cmd, "players")
	asOperator(cmd, func(ctx context.Context, admin client.Admin, query string) error {
		accounts, err := collect(l, admin.FindPlayers(ctx, query))
		switch {
		case err != nil:
			return err
		case l.json:
			return printJSON(accountsReply(accounts))
		case len(accounts) == 0:
			fmt.Fprintln(os.Stderr, "No such players.")
		default:
			fmt.Print(accountTable(accounts))
		}
		return nil
	})
	return cmd
}

func accountsReply(accounts []client.Account) *pb.FindPlayersResponse {
	reply := &pb.FindPlayersResponse{}
	for _, a := range accounts {
		reply.Accounts = append(reply.Accounts, &pb.Account{
			Player: wirePlayer(a.Player), CreateTime: timestamppb.New(a.Created), GameCount: int32(a.GameCount), UnfinishedGameCount: int32(a.UnfinishedGameCount),
		})
	}
	return reply
}

func accountTable(accounts []client.Account) string {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "ID\tSIGNED UP\tGAMES\tUNFINISHED\tNAME")
	for _, a := range accounts {
		signedUp := a.Created.Local().Format("2006-01-02 15:04")
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%s\n", words.Clean(a.Player.ID), signedUp, a.GameCount, a.UnfinishedGameCount, words.Player(a.Player))
	}
	_ = w.Flush() // A Builder never fails.
	return table.String()
}

// findOne returns the player whose id or whole name is the query, if only one's is.
func findOne(ctx context.Context, admin client.Admin, query string) (client.Account, error) {
	var exact, alike []client.Account
	for a, err := range admin.FindPlayers(ctx, query) {
		switch {
		case err != nil:
			return a, err
		case strings.EqualFold(a.Player.ID, strings.TrimSpace(query)) || names.Normalize(a.Player.Name) == names.Normalize(query):
			exact = append(exact, a)
		default:
			alike = append(alike, a)
		}
		if len(exact)+len(alike) > maxCandidates {
			return a, fmt.Errorf("many players' names hold %q: find the id with 'admin players'", query)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact)+len(alike) == 0:
		return client.Account{}, fmt.Errorf("no player has the name or id %q", query)
	case len(exact) == 0:
		return client.Account{}, fmt.Errorf("%q is only part of a name; give the whole of it, or an id:\n%s", query, accountTable(alike))
	default:
		return client.Account{}, fmt.Errorf("%q is the name of several players; give one of these ids:\n%s", query, accountTable(slices.Concat(exact, alike)))
	}
}

func adminGamesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "games [PLAYER]", Short: "List all games, the newest first, or those of a player"}
	l := addListFlags(cmd, "games")
	asOperator(cmd, func(ctx context.Context, admin client.Admin, query string) (err error) {
		var whose client.Account
		if query != "" {
			if whose, err = findOne(ctx, admin, query); err != nil {
				return err
			}
		}
		return printGames(l, admin.FindGames(ctx, whose.Player.ID), "No games.")
	})
	return cmd
}

func adminRemoveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "remove PLAYER", Short: "Delete a player, given by name or id, and erase their name", Args: takesWords}
	consent := addConsentFlag(cmd)
	asOperator(cmd, func(ctx context.Context, admin client.Admin, query string) error {
		a, err := findOne(ctx, admin, query)
		if err != nil {
			return err
		}
		if err := consent.ask(cmd.Context(), accountTable([]client.Account{a})+whatDeletingDoes+"\nRemove this player?"); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), remote.Timeout) // The answer may have taken long.
		defer cancel()
		if err := admin.RemovePlayer(ctx, a.Player.ID); err != nil {
			return err
		}
		fmt.Printf("Removed %s. The server's log says when the name has been erased.\n", words.Introduce(a.Player))
		return nil
	})
	return cmd
}
