package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func showCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show TOURNAMENT",
		Short: "Show a tournament's standings and which entrants are connected",
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	p := addPrinterFlags(cmd, streams, "the standings or entry codes")
	showCodes := cmd.Flags().Bool("codes", false, "print your tournament's roster and entry codes")
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		c, id, err := connectAsViewer(ctx, r, args[0])
		if err != nil {
			return err
		}
		t, err := c.Tournament(ctx, id)
		switch {
		case err != nil:
			return err
		case !*showCodes || p.JSON:
			if p.csv {
				warnIfUnfitForGrading(p.Err, t)
			}
			return p.printStandings(t)
		case t.Roster == nil:
			return errors.New("no entry codes to show: the tournament has no roster, or you are not its organizer")
		default:
			return p.printCodes(t, r)
		}
	})
	return cmd
}

// warnIfUnfitForGrading says what the standings file lacks, because the file itself does not show that.
func warnIfUnfitForGrading(w io.Writer, t client.Tournament) {
	if !t.Over() {
		fmt.Fprintln(w, "The tournament is not over, so these standings are not final.")
	}
	if t.HasRoster && t.Roster == nil {
		fmt.Fprintln(w, "You are not this tournament's organizer, so these standings have no IDs, "+
			"and no rows for people who have not joined.")
	}
}

func watchCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch TOURNAMENT",
		Short: "Show live standings until the tournament is over",
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.PlainFlag|display.JSONFlag)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		if err := watch(ctx, r, d, args[0]); ctx.Err() == nil {
			return err
		}
		return nil
	})
	return cmd
}

func watch(ctx context.Context, r *remote.Remote, d *display.Display, invitation string) error {
	c, id, err := connectAsViewer(ctx, r, invitation)
	if err != nil {
		return err
	}
	board := newScoreboard(r, d)
	r.Connection.Listen(board.printConnection)
	first, err := c.Tournament(ctx, id)
	if err != nil {
		return err
	}
	snapshots := c.WatchTournament(ctx, id)
	if play.IsLadder(first) {
		snapshots = spectateLadder(ctx, r, c, first)
	}
	for t, err := range snapshots {
		if err != nil {
			return err
		}
		if !d.JSON {
			board.show(t)
			continue
		}
		event := &pb.WatchTournamentResponse_Tournament{Tournament: t.Proto()}
		if err := display.PrintJSON(d.Out, &pb.WatchTournamentResponse{Event: event}); err != nil {
			return err
		}
	}
	return nil
}

// connectAsViewer connects to the server that an invitation names, and returns the id of the tournament. It signs in
// if the user has a player there, because the organizer sees more than other users.
func connectAsViewer(
	ctx context.Context, r *remote.Remote, invitation string,
) (c *client.Client, id string, err error) {
	if id, err = r.Locate(ctx, invitation); err != nil {
		return nil, "", err
	}
	session, err := r.SignIn(ctx)
	if err == nil {
		return session.Client, id, nil
	}
	if errors.Is(err, identity.ErrNoPlayer) {
		c, err = r.Connect(ctx)
	}
	return c, id, err
}
