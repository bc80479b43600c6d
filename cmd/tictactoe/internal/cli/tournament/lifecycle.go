package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func startCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "start TOURNAMENT",
		Short: "Start your tournament or its next round",
	}
	round := cmd.Flags().Int("round", 0, "start round `N`, unless it has already started (default: the next round)")
	confirmation := flags.AddConfirmation(cmd, streams)
	return withChange(cmd, streams, func(ctx context.Context, c *change) (client.Tournament, error) {
		t := c.before
		if play.IsLadder(t) {
			return c.startLadder(ctx)
		}
		if !cmd.Flags().Changed("round") {
			*round = roundToStart(t)
		} else if *round < 1 {
			return t, usage.Errorf("--round must be 1 or more, not %d", *round)
		}
		isDue := t.Status == client.TournamentOpen || *round == t.NextRound
		if absentees := words.Absentees(t); absentees != nil && isDue && c.byOrganizer() {
			display.PrintLines(streams.Err, absentees) // A script gets the warning too.
			if err := confirmation.AskOnTerminal(ctx, "Start anyway?"); err != nil {
				return t, err
			}
		}
		if t.Over() {
			c.say(alreadyOver)
		} else if *round <= t.Round {
			c.say(fmt.Sprintf("Round %d has already started, so nothing was changed.", *round))
		}
		ctx, cancel := remote.WithTimeout(ctx)
		defer cancel()
		started, err := c.Client.StartTournament(ctx, t.ID, *round)
		if errors.Is(err, client.ErrTooFewEntrants) && slices.ContainsFunc(t.Standings, isPaused) {
			err = fmt.Errorf("%w\nTo resume a paused entrant: %s --player NAME", err, c.command("resume"))
		}
		return started, err
	})
}

func isPaused(s client.Standing) bool { return s.Paused && !s.Withdrawn }

func roundToStart(t client.Tournament) int {
	switch {
	case t.NextRound != 0:
		return t.NextRound
	case t.Settings.ManualRounds: // The server's error says why this round cannot start.
		return t.Round + 1
	default:
		return 1
	}
}

func finishCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "finish TOURNAMENT",
		Short: "Finish your ladder, or finish your tournament early, after the games in progress",
		Long: `Finish your tournament early. No more games start, and the games in progress are played to the end.
Their results and all earlier ones are kept, and the games that never started are not scored. If this cuts a Swiss round
short, its bye is reduced to the most points that another entrant could score in that round.
A ladder runs until you finish it with this command.`,
	}
	confirmation := flags.AddConfirmation(cmd, streams)
	return withChange(cmd, streams, func(ctx context.Context, c *change) (client.Tournament, error) {
		t := c.before
		switch {
		case t.Over():
			c.say(alreadyOver)
		case t.Status == client.TournamentRunning && t.EarlyFinish == 0 && c.byOrganizer():
			if err := confirmFinish(ctx, confirmation, t); err != nil {
				return t, err
			}
		}
		ctx, cancel := remote.WithTimeout(ctx)
		defer cancel()
		finished, err := c.Client.FinishTournament(ctx, t.ID)
		if errors.Is(err, client.ErrTournamentNotStarted) {
			err = fmt.Errorf("%w\nTo cancel it: %s", err, c.command("cancel"))
		}
		if !finished.Over() {
			c.say("No more games will start. To wait for the final standings:", c.command("watch"))
		}
		return finished, err
	})
}

func confirmFinish(ctx context.Context, confirmation *flags.Confirmation, t client.Tournament) error {
	const lastGames = "No more games will start. Any games in progress will be played to the end and will count."
	if play.IsLadder(t) {
		return confirmation.AskOnTerminal(ctx, "Finish the ladder?",
			lastGames, "The ratings will then be final. This cannot be undone.")
	}
	lines := []string{lastGames, "The games that never started will not be scored. This cannot be undone."}
	if name := byeInUnfinishedRound(t); name != "" {
		lines = append(lines, fmt.Sprintf("%s has the bye in round %d. If that round is cut short, the bye is reduced "+
			"to the most points that another entrant could score in it.", name, t.Round))
	}
	return confirmation.AskOnTerminal(ctx, "Finish the tournament early?", lines...)
}

// byeInUnfinishedRound returns the name of the entrant who has the bye in the round that is being played, or "".
func byeInUnfinishedRound(t client.Tournament) string {
	i := slices.IndexFunc(t.Standings, func(s client.Standing) bool { return s.HasBye })
	if i < 0 || t.NextRound != 0 || t.WaitingForPaused {
		return ""
	}
	return words.Entrant(t, t.Standings[i].Player)
}

func cancelCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cancel TOURNAMENT",
		Short: "Cancel your tournament and its games in progress, keeping the results so far",
		Long: `Cancel your tournament and its games in progress, keeping the results of the finished games.
If this interrupts a Swiss round, its bye scores 0.`,
	}
	confirmation := flags.AddConfirmation(cmd, streams)
	return withChange(cmd, streams, func(ctx context.Context, c *change) (client.Tournament, error) {
		t := c.before
		if t.Over() {
			c.say(alreadyOver)
		} else if c.byOrganizer() {
			if err := confirmation.AskOnTerminal(ctx, "Cancel the tournament?", c.cancelWarning()...); err != nil {
				return t, err
			}
		}
		ctx, cancel := remote.WithTimeout(ctx)
		defer cancel()
		canceled, err := c.Client.CancelTournament(ctx, t.ID)
		if !canceled.Over() {
			c.say("The tournament and its games in progress are being canceled.")
		}
		return canceled, err
	})
}

func (c *change) cancelWarning() []string {
	if c.before.Status == client.TournamentOpen {
		return []string{"The tournament has not started. If you cancel it, it can never be started."}
	}
	lines := []string{"Any games in progress will be canceled and will not count. This cannot be undone."}
	if name := byeInUnfinishedRound(c.before); name != "" {
		lines = append(lines, fmt.Sprintf("%s has the bye in round %d, which will score 0.", name, c.before.Round))
	}
	if c.before.EarlyFinish == 0 {
		lines = append(lines, "To let the games finish and count, run this instead:", "  "+c.command("finish"))
	}
	return lines
}
