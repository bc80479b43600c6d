package tournament

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func leaveCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "leave TOURNAMENT",
		Short: "Leave a tournament, or remove an entrant from a tournament that you organize",
		Long: `Leave a tournament, or remove an entrant from a tournament that you organize.
After the start, this is permanent: the entrant loses their games in progress, and forfeits any other games for which
they are paired. To sit out and come back, use 'tictactoe tournament pause' instead.
If you leave a ladder, you lose only your games in progress, and can join again with the same rating.`,
	}
	flags.AddText(cmd, new(string), "player", "remove and ban the entrant with this `NAME`, roster ID or player ID")
	confirmation := flags.AddConfirmation(cmd, streams)
	return withChange(cmd, streams, func(ctx context.Context, c *change) (client.Tournament, error) {
		id, err := c.entrantID()
		switch {
		case err != nil:
			return c.before, err
		case id == c.Player.ID:
			return c.leave(ctx, confirmation)
		}
		t, err := c.remove(ctx, confirmation, id)
		if entrant, _ := c.before.Standing(id); err == nil && !c.before.Over() {
			fmt.Fprintln(streams.Err, "Removed:", words.Entrant(c.before, entrant.Player))
		}
		return t, err
	})
}

func (c *change) leave(ctx context.Context, confirmation *flags.Confirmation) (client.Tournament, error) {
	t := c.before
	switch s, entered := t.Standing(c.Player.ID); {
	case t.Over():
		c.say(alreadyOver)
	case !entered:
		c.say("You are not an entrant, so nothing was changed.")
		c.outcome = append(c.outcome, c.suggestOtherPlayers(ctx)...)
	case s.Removed:
		c.say("The organizer has already removed you, so nothing was changed.")
	case s.Withdrawn:
		c.say("You have already left, so nothing was changed.")
	case t.Status == client.TournamentOpen:
		c.say("You have left the tournament. You can join again while it is open for entries.")
	case play.IsLadder(t):
		if err := c.confirmLeavingLadder(ctx, confirmation, s); err != nil {
			return t, err
		}
	default:
		warning := append([]string{"Leaving is permanent: you cannot join again."}, c.withdrawalWarning(s)...)
		if err := confirmation.AskOnTerminal(ctx, "Leave the tournament?", warning...); err != nil {
			return t, err
		}
		c.say("You have left the tournament. You lose any games in progress, " +
			"and forfeit any other games for which you were paired.")
	}
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	return c.Client.LeaveTournament(ctx, t.ID)
}

func (c *change) remove(ctx context.Context, confirmation *flags.Confirmation, id string) (client.Tournament, error) {
	t := c.before
	if s, _ := t.Standing(id); t.Over() {
		c.say(alreadyOver)
	} else if c.byOrganizer() && !s.Removed {
		name := words.Entrant(t, s.Player)
		warning := []string{fmt.Sprintf("Removal is permanent: %s cannot join again.", name)}
		if t.Status == client.TournamentRunning && !s.Withdrawn {
			warning = append(warning, c.withdrawalWarning(s)...)
		}
		if err := confirmation.AskOnTerminal(ctx, "Remove "+name+"?", warning...); err != nil {
			return t, err
		}
	}
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	return c.Client.RemoveEntrant(ctx, t.ID, id)
}

// withdrawalWarning says what an entrant loses by withdrawing from a running tournament, and suggests a pause.
func (c *change) withdrawalWarning(s client.Standing) (lines []string) {
	if play.IsLadder(c.before) {
		return c.ladderWithdrawalWarning(s)
	}
	t, swiss := c.before, c.before.Settings.Format == client.Swiss
	subject, possessive := c.pronouns(s.Player.ID)
	if s.GameID != "" {
		lines = append(lines, possessive+" game in progress will count as a loss.")
	}
	switch {
	case t.EarlyFinish != 0: // No more games start, so there is nothing to forfeit or to sit out.
		return lines
	case swiss:
		lines = append(lines, subject+" will forfeit any games left in this round, and will not be paired again.")
	default:
		lines = append(lines, fmt.Sprintf("%s will forfeit all of %s remaining games.",
			subject, strings.ToLower(possessive)))
	}
	switch {
	case s.Paused:
		return lines
	case swiss || c.byOrganizer():
		return append(lines, "For a break with a return later, pause instead:", "  "+c.commandFor("pause", s.Player.ID))
	default:
		return append(lines, "For a break with a return later, ask the organizer to pause you instead.")
	}
}
