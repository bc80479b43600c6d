package serve

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

// maxCandidates limits how many players are listed for an ambiguous name.
const maxCandidates = 20

// findAccount returns the player whose id or full name equals the query. It fails unless there is exactly one.
func findAccount(ctx context.Context, admin client.Admin, query string) (none client.Account, _ error) {
	var exact, partial []client.Account
	for account, err := range admin.FindPlayers(ctx, query) {
		if err != nil {
			return none, err
		}
		player := account.Player
		if strings.EqualFold(player.ID, query) || names.Normalize(player.Name) == names.Normalize(query) {
			exact = append(exact, account)
		} else {
			partial = append(partial, account)
		}
		if len(exact)+len(partial) > maxCandidates {
			return none, fmt.Errorf("too many players match %q: find the id with 'admin players'", query)
		}
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return none, fmt.Errorf("several players are named %q; use one of these ids:\n%s",
			query, describeAccounts(slices.Concat(exact, partial)...))
	case len(partial) > 0:
		return none, fmt.Errorf("%q is only part of a name; use the full name or an id:\n%s",
			query, describeAccounts(partial...))
	default:
		return none, fmt.Errorf("no player has the name or id %q", query)
	}
}

func describeAccounts(accounts ...client.Account) string {
	return strings.Join(accountTable(accounts).Lines(), "\n")
}

func accountTable(accounts []client.Account) display.Table {
	table := display.Table{
		Header: []string{"ID", "SIGNED UP", "GAMES", "UNFINISHED", "NAME"}, Alignments: "lllll",
		IfEmpty: "No players found.",
	}
	for _, account := range accounts {
		table.Rows = append(table.Rows, []string{
			words.Sanitize(account.Player.ID), account.Created.Local().Format("2006-01-02 15:04"),
			strconv.Itoa(account.GameCount), strconv.Itoa(account.UnfinishedGameCount), words.Player(account.Player),
		})
	}
	return table
}

func accountsReply(accounts []client.Account) *pb.FindPlayersResponse {
	reply := &pb.FindPlayersResponse{}
	for _, account := range accounts {
		reply.Accounts = append(reply.Accounts, &pb.Account{
			Player: display.PlayerProto(account.Player), CreateTime: timestamppb.New(account.Created),
			GameCount: int32(account.GameCount), UnfinishedGameCount: int32(account.UnfinishedGameCount),
		})
	}
	return reply
}
