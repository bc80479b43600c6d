package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

func tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Hold a round robin or a Swiss, enter one, or match engines",
		Long:  "Hold a round robin or a Swiss, enter one, or match engines.\nA TOURNAMENT is ID, HOST:PORT/ID, or the link to its page.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		tournamentNewCommand(), tournamentJoinCommand(), tournamentLeaveCommand(), tournamentStartCommand(), tournamentCancelCommand(),
		tournamentShowCommand(), tournamentWatchCommand(), tournamentGamesCommand(), tournamentListCommand(), tournamentRunCommand(),
	)
	return cmd
}

// A tournamentChange is a call that changes a tournament, given that as it stands.
type tournamentChange func(context.Context, *client.Client, client.Tournament) (client.Tournament, error)

// changeCommand makes a command that changes a tournament, and prints what has come of it.
func changeCommand(cmd *cobra.Command, change tournamentChange) *cobra.Command {
	cmd.Args = takes(1)
	r := addPlayerFlags(cmd)
	d := (&display{}).withJSON(cmd)
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		var t client.Tournament
		err := r.AsKnownPlayer(ctx, func(c *client.Client) (err error) {
			if t, err = c.Tournament(ctx, id); err == nil {
				t, err = change(ctx, c, t)
			}
			return err
		})
		switch {
		case errors.Is(err, remote.ErrNoPlayer):
			return r.WrongPlayer(fmt.Errorf("you have no part in this tournament: %w", err))
		case err != nil:
			return err
		case d.json:
			return printTournamentJSON(t)
		}
		fmt.Println(words.Tournament(t))
		fmt.Println(words.Progress(t))
		return nil
	})
	return cmd
}

// printTournamentJSON prints the reply to any call about one tournament, since they are all alike.
func printTournamentJSON(t client.Tournament) error {
	return printJSON(&pb.GetTournamentResponse{Tournament: t.Proto()})
}

func tournamentStartCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "start TOURNAMENT", Short: "Close the entries and start your tournament, or its next round"}
	round := cmd.Flags().Int("round", 0, "start round `N`, unless it has started (default: the next)")
	sure := addConsentFlag(cmd)
	return changeCommand(cmd, func(ctx context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		switch {
		case cmd.Flags().Changed("round") && *round < 1:
			return t, misuse("--round must be 1 or more, not %d", *round)
		case *round == 0 && t.Settings.ManualRounds:
			*round = t.Round + 1
		}
		if absentees := words.Absentees(t); absentees != nil && t.Status == client.TournamentOpen {
			printLines(os.Stderr, absentees)
			sure.given = sure.given || !isTerminal(os.Stdin) // A script is only warned.
			if err := sure.ask(cmd.Context(), "Start anyway?"); err != nil {
				return t, err
			}
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(cmd.Context(), remote.Timeout) // The answer may have taken a while.
			defer cancel()
		}
		return c.StartTournament(ctx, t.ID, max(1, *round))
	})
}

func tournamentCancelCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "cancel TOURNAMENT", Short: "Call off what is left of your tournament; the results so far stand"}
	return changeCommand(cmd, func(ctx context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		return c.CancelTournament(ctx, t.ID)
	})
}

func tournamentLeaveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "leave TOURNAMENT",
		Short: "Leave a tournament, or remove an entrant from yours",
		Long:  "Leave a tournament, or remove an entrant from yours.\nAfter the start, that loses their unfinished games and those to come.",
	}
	var who string
	cmd.Flags().Var((*freeText)(&who), "player", "remove and bar the entrant with this `NAME` or id")
	return changeCommand(cmd, func(ctx context.Context, c *client.Client, t client.Tournament) (client.Tournament, error) {
		if !cmd.Flags().Changed("player") {
			return c.LeaveTournament(ctx, t.ID)
		}
		id, err := findEntrant(t, who)
		if err != nil {
			return t, err
		}
		removed, _ := t.Standing(id)
		if t, err = c.RemoveEntrant(ctx, t.ID, id); err == nil && !t.Over() {
			fmt.Fprintln(os.Stderr, "Removed:", words.Introduce(removed.Player))
		}
		return t, err
	})
}

// findEntrant returns the id of the entrant with a name or an id.
func findEntrant(t client.Tournament, who string) (string, error) {
	if _, entered := t.Standing(who); entered {
		return who, nil
	}
	for _, s := range t.Standings {
		if s.Player.Name != "" && names.Look(s.Player.Name) == names.Look(strings.TrimPrefix(who, "[built-in] ")) {
			return s.Player.ID, nil
		}
	}
	return "", fmt.Errorf("no entrant is called %q", who)
}
