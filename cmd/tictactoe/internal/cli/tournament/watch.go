package tournament

import (
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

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

// spectateLadder yields the changes in a ladder, of which first is a snapshot that c has read. It watches without the
// user's player key, because a ladder pairs every entrant who has a stream open. If first shows something that only the
// organizer can see, it reads each snapshot again with c.
func spectateLadder(
	ctx context.Context, r *remote.Remote, c *client.Client, first client.Tournament,
) iter.Seq2[client.Tournament, error] {
	return func(yield func(client.Tournament, error) bool) {
		dialer := &dial.Dialer{Route: r.Dialer.Route, OnConnection: r.Dialer.OnConnection}
		defer dialer.Close()
		anonymous, err := dialer.Dial(ctx, "")
		if err != nil {
			yield(client.Tournament{}, err)
			return
		}
		seesMore := len(first.Roster) > 0 || len(first.Settings.Openings) > 0
		for t, err := range anonymous.WatchTournament(ctx, first.ID) {
			if err == nil && seesMore {
				t, err = c.Tournament(ctx, first.ID)
			}
			if !yield(t, err) || err != nil || t.Over() {
				return
			}
		}
	}
}
