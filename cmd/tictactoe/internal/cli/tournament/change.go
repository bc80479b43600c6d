package tournament

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// A change calls the server to modify a tournament. It receives the current state and returns the new state.
type change func(context.Context, *client.Client, client.Tournament) (client.Tournament, error)

// withChange adds the common flags to cmd, and sets its RunE to apply a change as the user's player and print the
// result.
func withChange(cmd *cobra.Command, streams stdio.Streams, apply change) *cobra.Command {
	cmd.Args = flags.ExactArgs(1)
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.JSONFlag)
	cmd.RunE = r.RunEWithTimeout(func(ctx context.Context, args []string) error {
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		session, err := r.SignIn(ctx)
		if errors.Is(err, identity.ErrNoPlayer) {
			return r.SuggestAnotherName(
				fmt.Errorf("you are not an entrant or the organizer of this tournament: %w", err))
		} else if err != nil {
			return err
		}
		t, err := session.Client.Tournament(ctx, id)
		if err != nil {
			return err
		}
		if t, err = apply(ctx, session.Client, t); err != nil {
			return err
		}
		if d.JSON {
			return printJSON(d.Out, t)
		}
		display.PrintLines(d.Out, []string{words.Tournament(t), words.Progress(t)})
		return nil
	})
	return cmd
}

func startCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "start TOURNAMENT",
		Short: "Start your tournament and close it to new entrants, or start its next round",
	}
	round := cmd.Flags().Int("round", 0, "start round `N`, unless it has already started (default: the next round)")
	confirmation := flags.AddConfirmation(cmd, streams)
	start := func(_ context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		if cmd.Flags().Changed("round") && *round < 1 {
			return t, usage.Errorf("--round must be 1 or more, not %d", *round)
		}
		if *round == 0 && t.Settings.ManualRounds {
			*round = t.Round + 1
		}
		if absentees := words.Absentees(t); absentees != nil && t.Status == client.TournamentOpen {
			display.PrintLines(streams.Err, absentees)
			if stdio.IsTerminal(streams.In) { // A script gets the warning, but no prompt.
				if err := confirmation.Ask(cmd.Context(), "Start anyway?"); err != nil {
					return t, err
				}
			}
		}
		ctx, cancel := remote.WithTimeout(cmd.Context()) // The first timeout might have expired during the prompt.
		defer cancel()
		return c.StartTournament(ctx, t.ID, max(1, *round))
	}
	return withChange(cmd, streams, start)
}

func cancelCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cancel TOURNAMENT",
		Short: "Cancel your tournament, keeping the results so far",
	}
	cancel := func(ctx context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		return c.CancelTournament(ctx, t.ID)
	}
	return withChange(cmd, streams, cancel)
}

func leaveCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "leave TOURNAMENT",
		Short: "Leave a tournament, or remove an entrant from a tournament that you organize",
		Long: `Leave a tournament, or remove an entrant from a tournament that you organize.
If the tournament has started, the entrant loses their unfinished games and all their remaining games.`,
	}
	var player string
	flags.AddText(cmd, &player, "player", "remove and ban the entrant with this `NAME` or id")
	leave := func(ctx context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		if !cmd.Flags().Changed("player") {
			return c.LeaveTournament(ctx, t.ID)
		}
		id, err := findEntrant(t, player)
		if err != nil {
			return t, err
		}
		removed, _ := t.Standing(id)
		if t, err = c.RemoveEntrant(ctx, t.ID, id); err == nil && !t.Over() {
			fmt.Fprintln(streams.Err, "Removed:", words.NameAndID(removed.Player))
		}
		return t, err
	}
	return withChange(cmd, streams, leave)
}
