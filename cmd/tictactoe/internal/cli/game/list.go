package game

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/paths"
)

var filters = map[string]client.Filter{
	"open": client.OpenGames, "live": client.LiveGames, "mine": client.MyGames, "unfinished": client.MyUnfinishedGames,
}

func gamesCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "games [open|live|mine|unfinished]",
		Short: "List open games, live games or your own games",
		Long: `List games, newest first:
  open        listed games that anyone can join (the default)
  live        listed games in progress
  mine        all of your games
  unfinished  your games that have not ended`,
		ValidArgs: []string{"open", "live", "mine", "unfinished"},
		Args:      cobra.MaximumNArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	list := display.AddListFlags(cmd, streams, "games")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		name := "open"
		if len(args) > 0 {
			name = strings.ToLower(paths.Trim(args[0]))
		}
		filter, known := filters[name]
		if !known {
			return usage.Errorf("unknown list %q: choose open, live, mine or unfinished", name)
		}
		c, err := r.ConnectOrSignIn(ctx, filter == client.MyGames || filter == client.MyUnfinishedGames)
		if errors.Is(err, identity.ErrNoPlayer) {
			return list.PrintGames(nil, fmt.Sprintf("No games for %q: %v.", r.User.PlayerName(), err))
		} else if err != nil {
			return err
		}
		games, err := display.Collect(list, c.ListGames(ctx, filter))
		if err != nil {
			return err
		}
		ifEmpty := fmt.Sprintf("No games in the %q list. The lists are open, live, mine and unfinished.", name)
		return list.PrintGames(games, ifEmpty)
	})
	return cmd
}
