package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/screen"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay SOURCE",
		Short: "Go through a game move by move",
		Long:  "Go through a game move by move, and play on from any position.\n\n" + sourceHelp,
		Args:  takes(1),
	}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd).withJSON(cmd)
	sources := addSourceFlags(cmd, r, addBoardFlags(cmd), &d.notation)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		s, err := sources.read(ctx, args[0])
		switch {
		case err != nil:
			return err
		case d.json && s.reply == nil:
			return misuse("--json prints a server's reply; for a file, use 'export --format jsonl'")
		case d.json:
			return printJSON(s.reply)
		}
		replay, err := s.replay(ctx)
		if err != nil {
			return err
		}
		t, usable := d.terminal()
		if !usable {
			d.console().Replay(replay)
			fmt.Fprintln(os.Stderr, "To play on from a position, give 'play' or 'new' this game with --from, and --move N.")
			return nil
		}
		return r.stepThrough(ctx, d, t, replay, s.games[0])
	}
	return cmd
}

// stepThrough shows the replay of a game on the full screen, and then plays on from it if the user so wishes.
func (r *serverFlags) stepThrough(ctx context.Context, d *display, t screen.Terminal, replay *play.Replay, g record.Game) error {
	wish, err := t.Replay(ctx, replay)
	if err != nil || wish == nil {
		d.console().Show(replay.Last())
		return err
	}
	return r.playOn(ctx, d, g, *wish)
}

// replay returns the replay of the first game.
func (s source) replay(ctx context.Context) (*play.Replay, error) {
	g := s.games[0]
	if s.reply == nil {
		g = named(g)
	}
	if len(s.games) > 1 {
		g.Note = strings.TrimSpace(fmt.Sprintf("This is game 1 of %d: --game N picks another. %s", len(s.games), g.Note))
	}
	replay, err := play.NewReplay(ctx, g)
	if err == nil && s.reply != nil { // A server knows more of the end than a record holds.
		replay.Steps[len(g.Moves)].Game = s.live
	}
	return replay, err
}

// playOn starts a game from a position of another, with the user to move.
func (r *serverFlags) playOn(ctx context.Context, d *display, g record.Game, wish screen.PlayOn) error {
	g = g.AsOpening(wish.Moves)
	side := match.Mover(wish.Moves)
	if wish.Invite {
		return r.create(ctx, d, client.GameOptions{Mark: side}, g, "")
	}
	g.X, g.O = play.Players(wish.Computer, side)
	d.bell = nil // Offline nobody is waited for.
	return d.playOffline(ctx, g, "")
}
