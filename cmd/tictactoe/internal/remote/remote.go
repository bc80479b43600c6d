// Package remote is a server as the command line sees it: how to reach it, who
// to be on it, and how to invite someone to it.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/client"
)

// Timeout is how long a command for scripts goes on trying.
const Timeout = 30 * time.Second

// A Remote is a server, and who to be on it.
type Remote struct {
	// Server is its HOST:PORT, and Name is the player's or else empty for the account's.
	Server, Name string
	// Token, unless empty, is the player in place of Name. It is never kept.
	Token      string
	SignupCode string
	TLS        TLS
	// OnConnection is as in client.Config.
	OnConnection func(error)

	// Info is what the server has said of itself, once a call has been made as a player.
	Info client.ServerInfo

	client *client.Client
	// page is as in route.
	page string
	// located is the id in the last invitation.
	located string
}

func (r *Remote) route() route { return route{r.Server, r.TLS, r.page} }

func (r *Remote) take(at route) { r.Server, r.TLS, r.page = at.Server, at.TLS, at.Page }

// A UsageError is a mistake in the command line.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

// Locate reads an invitation, whose server takes the place of r's, and returns the id
// of its game or tournament.
func (r *Remote) Locate(ctx context.Context, text string) (id string, err error) {
	i, err := parseInvite(text)
	if err != nil {
		return "", UsageError{err}
	}
	r.Server = cmp.Or(i.Server, r.Server)
	r.located = i.ID
	if i.Page != nil {
		err = r.followLink(ctx, i.Page)
	}
	return i.ID, err
}

// dial replaces r.client. The last one lasts as long as the process.
func (r *Remote) dial(token string) (err error) {
	if page := parseLink(r.Server); page != nil {
		if err := r.followLink(context.Background(), pageAt(page.JoinPath("/"))); err != nil {
			return err
		}
	}
	if r.Server, err = parseAddress(r.Server); err != nil {
		return UsageError{err}
	}
	next, err := r.route().dial(client.Config{Token: token, SignupCode: r.SignupCode, OnConnection: r.OnConnection})
	if err != nil {
		return err
	}
	if r.client != nil {
		_ = r.client.Close()
	}
	r.client = next
	return nil
}

// AsAnyone makes a call without a token.
func (r *Remote) AsAnyone(call func(*client.Client) error) error { return r.With("", call) }

// With makes a call with a token, or with the operator's secret.
func (r *Remote) With(token string, call func(*client.Client) error) error {
	if err := r.dial(token); err != nil {
		return err
	}
	return r.advise(call(r.client))
}

// advise adds to an error what to do about it.
func (r *Remote) advise(err error) error {
	e, _ := errors.AsType[*client.Error](err)
	switch {
	case e == nil:
		return err
	case errors.Is(err, client.ErrUnavailable) && e.Reason == "":
		if IsLocal(r.Server) {
			err = fmt.Errorf("%w\nStart one with '%s', or name another with --server", err, Command("serve"))
		}
		return cmp.Or(r.TLS.diagnose(r.Server), err)
	case errors.Is(err, client.ErrInvalidSignupCode):
		return fmt.Errorf("%w; give the right one with --signup-code", err)
	case errors.Is(err, client.ErrGameNotFound), errors.Is(err, client.ErrTournamentNotFound):
		return fmt.Errorf("%w on the server at %s%s", err, r.Server, r.otherKind())
	case errors.Is(err, client.ErrNotOrganizer) && r.Token == "":
		return fmt.Errorf("%w (you are %q; if you made it under another name, give that with --name)", err, r.Player())
	case errors.Is(err, client.ErrNameTaken):
		return fmt.Errorf("%w with --name", err)
	case errors.Is(err, client.ErrComputerDisabled):
		return fmt.Errorf("%w\nTo play it offline: %s", err, Command("play", "--computer", "hard"))
	case errors.Is(err, client.ErrNotYourSeat), errors.Is(err, client.ErrEntriesClosed):
		return r.WrongPlayer(err)
	default:
		return err
	}
}

// otherKind says so if an id that was taken for a game's is a tournament's, or the other way round.
func (r *Remote) otherKind() string {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	if _, err := r.client.Tournament(ctx, r.located); err == nil {
		return "\nIt is a tournament's: " + Command("tournament", "show", r.Invite(r.located))
	} else if _, err := r.client.Game(ctx, r.located); err == nil {
		return "\nIt is a game's: " + Command("watch", r.Invite(r.located))
	}
	return ""
}

// WrongPlayer adds to a refusal that it may have been for the wrong one of this account's players.
func (r *Remote) WrongPlayer(err error) error {
	if r.Token != "" {
		return err
	}
	return fmt.Errorf("%w (you are %q; if you joined under another name, give it with --name)", err, r.Player())
}
