package tournament

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func listCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List public tournaments or your own tournaments",
		Args:  flags.ExactArgs(0),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	list := display.AddListFlags(cmd, streams, "tournaments")
	var filter client.TournamentFilter
	cmd.Flags().BoolVar(&filter.Mine, "mine", false, "list the tournaments that you organize or have joined")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, _ []string) error {
		ifEmpty := "No tournaments are listed. To see your own, use --mine."
		if filter.Mine {
			ifEmpty = fmt.Sprintf("%q has no tournaments.", r.User.PlayerName())
		}
		c, err := r.ConnectOrSignIn(ctx, filter.Mine)
		if errors.Is(err, identity.ErrNoPlayer) {
			return printTournaments(list, nil, ifEmpty)
		} else if err != nil {
			return err
		}
		tournaments, err := display.Collect(list, c.ListTournaments(ctx, filter))
		if err != nil {
			return err
		}
		return printTournaments(list, tournaments, ifEmpty)
	})
	return cmd
}

func printTournaments(list *display.List, tournaments []client.Tournament, ifEmpty string) error {
	reply := &pb.ListTournamentsResponse{}
	table := display.Table{
		Header: []string{"ID", "STATE", "GAMES", "FORMAT", "RULES", "TITLE"}, Alignments: "llrlll", IfEmpty: ifEmpty,
	}
	for _, t := range tournaments {
		reply.Tournaments = append(reply.Tournaments, t.Proto())
		games := fmt.Sprintf("%d/%d", t.FinishedGameCount-t.ForfeitedGameCount, t.GameCount-t.ForfeitedGameCount)
		if t.Settings.SPRT != nil { // The total is only an upper bound.
			games = strconv.Itoa(t.FinishedGameCount - t.ForfeitedGameCount)
		}
		format := words.Format(t.Settings)
		if play.IsLadder(t) { // It has no total, and always allows late entry.
			games = strconv.Itoa(t.FinishedGameCount)
		} else if t.EntriesOpen && t.Settings.LateEntry && !t.HasRoster {
			format += ", late entry"
		}
		table.Rows = append(table.Rows, []string{
			words.Sanitize(t.ID), t.Status.String(), games,
			format, words.Rules(t.Settings.Rules), words.Sanitize(t.Name),
		})
	}
	return list.Print(table, reply)
}
