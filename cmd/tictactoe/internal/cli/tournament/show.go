package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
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

// connectAsViewer connects to the server that an invitation names, and returns the ID of the tournament. It signs in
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
