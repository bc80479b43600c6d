package tournament

import (
	"context"
	"errors"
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

func pauseCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pause TOURNAMENT",
		Short: "Sit out until you resume, or pause an entrant in a tournament that you organize",
		Long: `Sit out until you resume, or pause an entrant in a tournament that you organize.
A paused entrant finishes their current games and gets no new ones. In a Swiss tournament, each round that they miss
scores 0. In a round robin or a gauntlet, their games wait, and only the organizer can pause them.
In a ladder, a pause costs nothing.`,
	}
	return withPause(cmd, streams, true)
}

func resumeCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume TOURNAMENT",
		Short: "End your pause, or resume an entrant in a tournament that you organize",
	}
	return withPause(cmd, streams, false)
}

// withPause makes cmd pause an entrant, or resume them if paused is false.
func withPause(cmd *cobra.Command, streams stdio.Streams, paused bool) *cobra.Command {
	flags.AddText(cmd, new(string), "player", cmd.Name()+" the entrant with this `NAME`, roster ID or player ID")
	return withChange(cmd, streams, func(ctx context.Context, c *change) (client.Tournament, error) {
		id, err := c.entrantID()
		if err != nil {
			return c.before, err
		}
		ctx, cancel := remote.WithTimeout(ctx)
		defer cancel()
		t, err := c.Client.PauseEntrant(ctx, c.before.ID, id, paused)
		earlier, _ := c.before.Standing(id)
		switch s, _ := t.Standing(id); {
		case errors.Is(err, client.ErrNotOrganizer) && id == c.Player.ID && c.before.Organizer.Name != "":
			return t, fmt.Errorf("in a %v, a pause holds up other entrants: ask the organizer to pause you",
				c.before.Settings.Format)
		case err != nil:
			return t, err
		case c.before.Over():
			c.say(alreadyOver)
		case t.Over(), t.EarlyFinish != 0:
			c.say("No more games will start, so nothing was changed.")
		case paused:
			c.describePause(t, s)
		case !earlier.Paused:
			c.say(c.entrantIs(t, s), "not paused, so nothing was changed.")
		default:
			c.describeResumption(t, s)
		}
		return t, nil
	})
}

// entrantIs returns the start of a sentence about an entrant: "You are" or "ada is".
func (c *change) entrantIs(t client.Tournament, s client.Standing) string {
	if s.Player.ID == c.Player.ID {
		return "You are"
	}
	return words.Entrant(t, s.Player) + " is"
}

func (c *change) describePause(t client.Tournament, s client.Standing) {
	subject, possessive := c.pronouns(s.Player.ID)
	swiss := t.Settings.Format == client.Swiss
	c.say(c.entrantIs(t, s), "paused.")
	switch {
	case s.GameID == "":
	case swiss && t.Settings.GamesPerPairing > 1:
		c.say(subject, "must still finish this round's games, and the clock keeps running.")
	default:
		c.say(subject, "must still finish the game in progress, and its clock keeps running.")
	}
	switch {
	case play.IsLadder(t):
		c.say(subject, "will not be paired until", strings.ToLower(subject), "resume.")
	case swiss && !words.HasRoundLeft(t):
		c.say("No more rounds will start, so the pause has no effect.")
		return
	case swiss:
		c.say(fmt.Sprintf("%s will not be paired, and each round that %s miss scores 0.",
			subject, strings.ToLower(subject)))
	case words.PlaysEveryGame(t, s.Player.ID):
		c.say(possessive, "remaining games will wait, so no other game can start.")
	default:
		c.say(possessive, "remaining games will wait, and the other entrants play on.")
	}
	c.say("To resume:", c.commandFor("resume", s.Player.ID))
}

func (c *change) describeResumption(t client.Tournament, s client.Standing) {
	subject, possessive := c.pronouns(s.Player.ID)
	c.say(c.entrantIs(t, s), "no longer paused.")
	if play.IsLadder(t) {
		c.describeLadderResumption(t, s)
		return
	}
	switch {
	case t.Status == client.TournamentOpen:
		c.say(subject, "will play when the tournament starts.")
	case t.Settings.Format != client.Swiss:
		c.say(possessive, "games that were waiting will start as the opponents become available.")
	case t.Round > c.before.Round && (s.HasOpponent || s.HasBye):
		c.say(subject, fmt.Sprintf("are in round %d, which has just started.", t.Round))
	case words.HasRoundLeft(t):
		c.say(subject, "will be paired from the next round.")
	default:
		c.say("The last round has already started, so no round is left.")
	}
	if s.Player.ID == c.Player.ID && !s.Present {
		c.say("You are not connected, and your time will run in any game that starts. To play:", c.command("join"))
	}
}
