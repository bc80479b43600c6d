package game

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func joinCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join INVITE",
		Short: "Join a game, or return to one of your games",
		Long:  "Join a game, or return to one of your games.\n" + inviteHelp,
		Args:  flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, seatFlags)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		session, err := r.SignInOrSignUp(ctx)
		if err != nil {
			return err
		}
		seat, err := session.Client.JoinGame(ctx, id)
		if err != nil {
			return explainJoinError(r, id, err)
		}
		if paused, err := pauseInLadder(ctx, session, seat.Game); err != nil {
			return err
		} else if paused {
			defer fmt.Fprintf(d.Out, "You are paused in the ladder, so no new game will start. To play on:\n  %s\n",
				words.Sanitize(r.PlayerCommand(seat.Game.TournamentID, "tournament", "join")))
		}
		var options play.Options
		if hasOpenSeat(seat.Game) { // The user created this game, and might have meant to use another --name.
			name := words.Player(seat.Game.Player(seat.Mark))
			role := "playing " + seat.Mark.String()
			if seat.Game.Swap2.InProgress() {
				role = words.TheRole(play.PositionFor(seat.Game, seat.Mark), seat.Mark)
			}
			notice := fmt.Sprintf("You are already %s in this game, as %s.", role, name)
			options.Invitation = []string{notice}
		}
		return playOnline(ctx, r, d, session.Client, seat, options)
	})
	return cmd
}

func explainJoinError(r *remote.Remote, id string, err error) error {
	if errors.Is(err, client.ErrGameFull) {
		err = r.SuggestAnotherName(err)
	} else if !errors.Is(err, client.ErrGameOver) {
		return err
	}
	return fmt.Errorf("%w\nTo watch it: %s", err, r.Command(id, "watch"))
}
