package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/paths"
)

var filters = map[string]client.Filter{
	"open": client.OpenGames, "live": client.LiveGames, "mine": client.MyGames, "unfinished": client.MyUnfinishedGames,
}

func gamesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "games [open|live|mine|unfinished]",
		Short: "List games to join or watch, or your own",
		Long: `List games, newest first:
  open        listed games that anyone may join (the default)
  live        listed games being played
  mine        all of yours
  unfinished  those of yours that have not ended`,
		ValidArgs: []string{"open", "live", "mine", "unfinished"},
		Args:      cobra.MaximumNArgs(1),
	}
	r := addPlayerFlags(cmd)
	l := addListFlags(cmd, "games")
	cmd.RunE = withTimeout(func(ctx context.Context, args []string) error {
		which := "open"
		if len(args) > 0 {
			which = strings.ToLower(paths.Trim(args[0]))
		}
		if _, ok := filters[which]; !ok {
			return misuse("the lists are open, live, mine and unfinished, not %q", which)
		}
		none := fmt.Sprintf("No games under %q. The lists are open, live, mine and unfinished.", which)
		list := func(c *client.Client) error { return printGames(l, c.ListGames(ctx, filters[which]), none) }
		if which == "open" || which == "live" {
			return r.AsAnyone(list)
		}
		err := r.AsKnownPlayer(ctx, list)
		if errors.Is(err, remote.ErrNoPlayer) {
			return printGames(l, func(func(client.Game, error) bool) {}, fmt.Sprintf("No games for %q: %v.", r.Player(), err))
		}
		return err
	})
	return cmd
}

// printGames prints a list, or says that there are none.
func printGames(l *listFlags, list iter.Seq2[client.Game, error], none string) error {
	games, err := collect(l, list)
	if err != nil {
		return err
	}
	if l.json {
		reply := &pb.ListGamesResponse{}
		for _, game := range games {
			reply.Games = append(reply.Games, game.Proto())
		}
		return printJSON(reply)
	}
	if len(games) == 0 {
		fmt.Fprintln(os.Stderr, none)
		return nil
	}
	// The names come last, where their width cannot upset the columns.
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "ID\tRULES\tMOVES\tSTATE\tPLAYERS")
	for _, game := range games {
		p := play.Seen(game, engine.None)
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s, %s\n",
			words.Clean(game.ID), words.Rules(game.Rules), game.MoveCount, briefState(game), words.Who(p, engine.X), words.Who(p, engine.O))
	}
	return w.Flush()
}

func briefState(game client.Game) string {
	switch {
	case game.Waiting():
		return "waiting"
	case !game.Over():
		return game.Turn.String() + " to move"
	case game.Status == client.StatusCancelled:
		return "cancelled"
	case game.Status == client.StatusDraw:
		return "draw"
	default:
		return game.Winner.String() + " won"
	}
}
