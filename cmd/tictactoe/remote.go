package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/invite"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
)

const (
	defaultServer = "127.0.0.1:50051"
	// patience is how long a command for scripts goes on trying.
	patience = 30 * time.Second
)

// A remote is a server, and who to be on it.
type remote struct {
	server, name string
	signupCode   string
	tls          tlsFlags
	client       *client.Client
	link         table.Link
}

// addRemoteFlags adds the flags that say where to play, and as whom.
func addRemoteFlags(cmd *cobra.Command) *remote {
	r := addServerFlags(cmd)
	cmd.Flags().StringVar(&r.name, "name", "", "who to play as; each `NAME` is a player of its own (default: your account's name)")
	return r
}

func addServerFlags(cmd *cobra.Command) *remote {
	r := &remote{}
	cmd.Flags().StringVar(&r.server, "server", defaultServer, "the server's `HOST:PORT`")
	cmd.Flags().StringVar(&r.signupCode, "signup-code", "", "the `CODE` of a private server, needed only the first time")
	r.tls.add(cmd)
	r.link.Listen(func(err error) {
		if err != nil {
			fmt.Fprintln(os.Stderr, "The server is away: reconnecting...")
		} else {
			fmt.Fprintln(os.Stderr, "Reconnected.")
		}
	})
	return r
}

// locate reads an invitation, whose server comes before the flag's.
func (r *remote) locate(ctx context.Context, text string) (id string, err error) {
	i, err := invite.Parse(text)
	if err != nil {
		return "", usageError{err}
	}
	r.server = cmp.Or(i.Server, r.server)
	if i.Page != nil {
		err = r.askPage(ctx, i.Page)
	}
	return i.ID, err
}

// dial replaces r.client. The last one lasts as long as the process.
func (r *remote) dial(token string) (err error) {
	if r.server, err = invite.Address(r.server); err != nil {
		return usageError{err}
	}
	if r.client != nil {
		_ = r.client.Close()
	}
	secure, err := r.tls.config()
	if err != nil {
		return err
	}
	r.client, err = client.New(r.server, client.Config{Token: token, SignupCode: r.signupCode, TLS: secure, OnConnection: r.link.Report})
	r.link.Now = r.client.ServerTime
	return err
}

// asAnyone makes a call without a token.
func (r *remote) asAnyone(call func(*client.Client) error) error {
	if err := r.dial(""); err != nil {
		return err
	}
	return r.advise(call(r.client))
}

// advise adds to an error what to do about it.
func (r *remote) advise(err error) error {
	e, _ := errors.AsType[*client.Error](err)
	switch {
	case e == nil:
		return err
	case e.Field == "name":
		return misuse("--name: %w", err)
	case errors.Is(err, client.ErrUnavailable) && e.Reason == "":
		if invite.IsLocal(r.server) {
			err = fmt.Errorf("%w\nStart one with '%s serve', or name another with --server", err, invite.Command(program()))
		}
		return cmp.Or(r.tls.diagnose(r.server), err)
	case errors.Is(err, client.ErrInvalidSignupCode):
		return fmt.Errorf("%w; give the right one with --signup-code", err)
	case errors.Is(err, client.ErrGameNotFound):
		return fmt.Errorf("%w on the server at %s", err, r.server)
	case errors.Is(err, client.ErrNotYourSeat), errors.Is(err, client.ErrGameFull):
		return fmt.Errorf("%w (you are %q; if you joined under another name, give it with --name)", err, r.player())
	default:
		return err
	}
}

// onGame makes a command for scripts of f, which gets the game that the first
// argument names, and the other arguments.
func (r *remote) onGame(f func(ctx context.Context, id string, rest []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), patience)
		defer cancel()
		id, err := r.locate(ctx, args[0])
		if err != nil {
			return err
		}
		return f(ctx, id, args[1:])
	}
}
