package tournament

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const alreadyOver = "The tournament is already over, so nothing was changed."

// A change is one run of a command that modifies a tournament.
type change struct {
	// Session is nil until the user has signed in.
	*identity.Session
	remote *remote.Remote
	cmd    *cobra.Command
	// before is the tournament as it was when the command started.
	before client.Tournament
	// outcome holds the lines that tell the user what changed and what happens next.
	outcome []string
}

// A changeFunc calls the server to modify a tournament, and returns its new state. Its context has no timeout, so that
// it can wait for an answer from the user. Its calls to the server must use remote.WithTimeout.
type changeFunc func(context.Context, *change) (client.Tournament, error)

// withChange adds the common flags to cmd, and sets its RunE to apply a change as the user's player and print the
// result. The first argument is the tournament. Unless cmd.Args is set, it is the only one.
func withChange(cmd *cobra.Command, streams stdio.Streams, apply changeFunc) *cobra.Command {
	if cmd.Args == nil {
		cmd.Args = flags.ExactArgs(1)
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.JSONFlag)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		c := &change{remote: r, cmd: cmd}
		if err := c.begin(ctx, args[0]); err != nil {
			return c.explainWrongPlayer(ctx, err)
		}
		t, err := apply(ctx, c)
		if err != nil {
			return c.explainWrongPlayer(ctx, err)
		}
		if d.JSON {
			return printJSON(d.Out, t)
		}
		display.PrintLines(d.Out, append([]string{words.Tournament(t), words.Progress(t)}, c.outcome...))
		return nil
	})
	return cmd
}

// begin signs in and reads the tournament. If the user has no player, it reads the tournament and then fails.
func (c *change) begin(ctx context.Context, invitation string) error {
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	id, err := c.remote.Locate(ctx, invitation)
	if err != nil {
		return err
	}
	session, signInErr := c.remote.SignIn(ctx)
	if signInErr == nil {
		c.Session = session
		c.before, err = c.Client.Tournament(ctx, id)
		return err
	} else if !errors.Is(signInErr, identity.ErrNoPlayer) {
		return signInErr
	}
	anonymous, err := c.remote.Connect(ctx)
	if err != nil {
		return err
	}
	if c.before, err = anonymous.Tournament(ctx, id); err != nil {
		return err
	}
	return fmt.Errorf("you are not an entrant or the organizer of this tournament: %w", signInErr)
}

// say adds a line of sentences to the outcome.
func (c *change) say(sentences ...string) {
	c.outcome = append(c.outcome, strings.Join(sentences, " "))
}

func (c *change) byOrganizer() bool { return c.Player.ID == c.before.Organizer.ID }

// command returns the command line with which the user runs another subcommand on this tournament.
func (c *change) command(subcommand string) string {
	return playerCommand(c.remote, c.before.ID, subcommand)
}

// commandFor is like command, but the subcommand applies to an entrant.
func (c *change) commandFor(subcommand, playerID string) string {
	if playerID == c.Player.ID {
		return c.command(subcommand)
	}
	return c.command(subcommand) + " --player " + cmdline.Join(playerArgument(c.before, playerID))
}

// entrantID returns the ID of the entrant that --player names. Without that flag, it returns the user's own ID.
func (c *change) entrantID() (string, error) {
	if c.namesEntrant() {
		return findEntrant(c.before, c.cmd.Flag("player").Value.String())
	}
	return c.Player.ID, nil
}

// pronouns returns "You" and "Your" if the player is the user, and otherwise "They" and "Their".
func (c *change) pronouns(playerID string) (subject, possessive string) {
	if playerID == c.Player.ID {
		return "You", "Your"
	}
	return "They", "Their"
}
