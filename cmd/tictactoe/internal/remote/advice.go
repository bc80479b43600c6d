package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
)

var errKeyRevoked = errors.New("your player key was revoked while this command was running: " +
	"the player was deleted or removed, the key was replaced on another device, or the server's data was lost")

// explain adds advice for the user to an error from the server.
func (r *Remote) explain(ctx context.Context, err error) error {
	e, ok := errors.AsType[*client.Error](err)
	if !ok {
		return err
	}
	route := r.Dialer.Route
	switch {
	// A route through a web page is excluded, because Dialer.FollowLink explains why a page cannot be reached.
	case errors.Is(err, client.ErrUnavailable) && e.Reason == "" && route.Page == "":
		if dial.IsLocal(route.Address) {
			err = fmt.Errorf("%w\nStart a server with '%s', or choose another with --server",
				err, cmdline.Self("serve"))
		}
		if tlsErr := route.DiagnoseTLS(); tlsErr != nil {
			return tlsErr
		}
		return err
	case errors.Is(err, client.ErrInvalidToken) && r.signedIn:
		return errKeyRevoked
	case errors.Is(err, client.ErrInvalidSignupCode):
		return fmt.Errorf("%w; pass the correct code with --signup-code", err)
	case errors.Is(err, client.ErrInvalidEntryCode):
		return fmt.Errorf(
			"%w\nPass your entry code with --code. Each code needs a separate player: choose one with --name", err)
	case errors.Is(err, client.ErrGameNotFound), errors.Is(err, client.ErrTournamentNotFound):
		return fmt.Errorf("%w on the server at %s%s", err, route.Address, r.wrongIDKindAdvice(ctx))
	case errors.Is(err, client.ErrNotOrganizer):
		return r.suggestName(err, "created it")
	case errors.Is(err, client.ErrComputerDisabled):
		return fmt.Errorf("%w\nTo play against the computer offline: %s",
			err, cmdline.Self("play", "--computer", "hard"))
	case errors.Is(err, client.ErrNotYourSeat):
		return r.SuggestAnotherName(err)
	default:
		return err
	}
}

// wrongIDKindAdvice returns advice if a tournament id was used as a game id, or vice versa. Otherwise it returns "".
func (r *Remote) wrongIDKindAdvice(ctx context.Context) string {
	c, id := r.Connection.Client, r.locatedID
	if c == nil || id == "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, dial.ProbeTimeout)
	defer cancel()
	if _, err := c.Tournament(ctx, id); err == nil {
		return "\nThis id belongs to a tournament. To see it: " + r.Command(id, "tournament", "show")
	}
	if _, err := c.Game(ctx, id); err == nil {
		return "\nThis id belongs to a game. To watch it: " + r.Command(id, "watch")
	}
	return ""
}

// SuggestAnotherName adds a hint to an error: the user might have selected the wrong player with --name.
func (r *Remote) SuggestAnotherName(err error) error { return r.suggestName(err, "joined") }

// suggestName implements SuggestAnotherName. action is what the user might have done under another name.
func (r *Remote) suggestName(err error, action string) error {
	if r.User.Token != "" {
		return err
	}
	return fmt.Errorf("%w (you are %q; if you %s under another name, pass that name with --name)",
		err, r.User.PlayerName(), action)
}
