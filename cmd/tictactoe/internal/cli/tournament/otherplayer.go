package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// explainWrongPlayer adds advice to an error that another of the user's players might not get.
func (c *change) explainWrongPlayer(ctx context.Context, err error) error {
	notEntered := errors.Is(err, identity.ErrNoPlayer)
	if errors.Is(err, client.ErrNotAnEntrant) && !c.namesEntrant() {
		_, hasLeft := c.before.Standing(c.Player.ID)
		notEntered = !hasLeft
	}
	if !notEntered && !errors.Is(err, client.ErrNotOrganizer) {
		return err
	}
	if notEntered && c.Session != nil && c.byOrganizer() {
		return fmt.Errorf("%w\nTo %s an entrant, name them with --player", err, c.cmd.Name())
	}
	if advice := c.suggestOtherPlayers(ctx); advice != nil {
		// The error is not wrapped, so that the Remote does not add its general advice after the command line.
		message := fmt.Sprintf("%v (you are %q)", err, c.remote.User.PlayerName())
		return errors.New(message + "\n" + strings.Join(advice, "\n"))
	}
	if notEntered {
		return c.remote.SuggestAnotherName(err)
	}
	return err
}

// namesEntrant reports whether --player was given.
func (c *change) namesEntrant() bool { return c.cmd.Flags().Changed("player") }

// suggestOtherPlayers returns lines that name the user's other saved players who may run this command, each followed
// by the command line. It returns nil if there are none.
func (c *change) suggestOtherPlayers(ctx context.Context) (lines []string) {
	if c.remote.User.Token != "" {
		return nil
	}
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	for _, saved := range c.remote.User.SavedPlayers(ctx) {
		role := c.roleOf(saved.ID)
		if role == "" || c.Session != nil && saved.ID == c.Player.ID {
			continue
		}
		command := c.remote.NamedPlayerCommand(saved.Name, c.before.ID, "tournament", c.cmd.Name())
		if rest := c.remainingArguments(); len(rest) > 0 {
			command += " " + cmdline.Join(rest...)
		}
		lines = append(lines,
			words.Sanitize(fmt.Sprintf("Your saved player %q is %s. To act as that player:", saved.Name, role)),
			"  "+words.Sanitize(command))
	}
	return lines
}

// roleOf returns the role in which a player may run this command, such as "the organizer", or "" if they may not.
func (c *change) roleOf(playerID string) string {
	t, playerFlag := c.before, c.cmd.Flags().Lookup("player")
	s, mayRun := t.Standing(playerID)
	isForSelf := playerFlag != nil && !playerFlag.Changed
	if c.namesEntrant() {
		namedID, _ := findEntrant(t, playerFlag.Value.String())
		mayRun = namedID == playerID
	}
	switch {
	case playerID == t.Organizer.ID && !isForSelf:
		return "the organizer"
	case playerFlag != nil && mayRun:
		return "the entrant " + words.Entrant(t, s.Player)
	default:
		return ""
	}
}

// remainingArguments returns the arguments after the tournament, and the flags that say what to change.
func (c *change) remainingArguments() []string {
	args := slices.Clone(c.cmd.Flags().Args()[1:])
	for _, name := range []string{"player", "round"} {
		if c.cmd.Flags().Changed(name) {
			args = append(args, "--"+name, c.cmd.Flag(name).Value.String())
		}
	}
	return args
}
