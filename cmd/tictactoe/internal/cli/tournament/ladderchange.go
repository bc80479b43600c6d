package tournament

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
)

var errNoRulings = errors.New("a result in a ladder cannot be changed, because later ratings depend on it")

// startLadder does not ask about people who are absent, because they lose nothing.
func (c *change) startLadder(ctx context.Context) (client.Tournament, error) {
	switch t := c.before; {
	case c.cmd.Flags().Changed("round"):
		return t, usage.Errorf("--round does not apply to a ladder, which has no rounds")
	case t.Over():
		c.say(alreadyOver)
	case t.Status == client.TournamentRunning:
		c.say("The ladder has already started, so nothing was changed.")
	default:
		c.say("Entrants are now paired whenever they are connected. To watch the ranking:", c.command("watch"))
	}
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	return c.Client.StartTournament(ctx, c.before.ID, 1)
}

// confirmLeavingLadder asks only if the entrant has a game to lose, because they can join again.
func (c *change) confirmLeavingLadder(ctx context.Context, confirmation *flags.Confirmation, s client.Standing) error {
	c.say("You have left the ladder. If you join again, you keep your rating.")
	if s.GameID == "" {
		return nil
	}
	c.say("You lose the games that were in progress.")
	return confirmation.AskOnTerminal(ctx, "Leave the ladder?", c.ladderWithdrawalWarning(s)...)
}

func (c *change) ladderWithdrawalWarning(s client.Standing) (lines []string) {
	if s.GameID != "" {
		_, possessive := c.pronouns(s.Player.ID)
		lines = append(lines, possessive+" games in progress will count as losses.")
	}
	if !s.Paused && c.before.EarlyFinish == 0 {
		lines = append(lines, "To stop only new games, pause instead:", "  "+c.commandFor("pause", s.Player.ID))
	}
	return lines
}

func (c *change) describeLadderResumption(t client.Tournament, s client.Standing) {
	subject, _ := c.pronouns(s.Player.ID)
	switch {
	case s.Present && t.Status == client.TournamentRunning:
		c.say(subject, "are connected, so a game can start at any moment.")
	case s.Present:
		c.say(subject, "will be paired when the ladder starts.")
	case s.Player.ID == c.Player.ID:
		c.say("You will be paired whenever you are connected. Start your bot, or play with:", c.command("join"))
	default:
		c.say("They will be paired whenever they are connected.")
	}
}
