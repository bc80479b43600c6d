package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/invite"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/keyring"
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
	client       *client.Client
	link         table.Link
}

func addRemoteFlags(cmd *cobra.Command) *remote {
	r := &remote{}
	cmd.Flags().StringVar(&r.server, "server", defaultServer, "the server's `HOST:PORT`")
	cmd.Flags().StringVar(&r.name, "name", "", "who to play as; each `NAME` is a player of its own (default: your account's name)")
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
	r.client, err = client.New(r.server, client.Config{Token: token, OnConnection: r.link.Report})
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

// asPlayer makes a call as r's player, signing them up first if the server
// knows none of their tokens.
func (r *remote) asPlayer(ctx context.Context, call func(*client.Client) error) error {
	if err := r.dial(""); err != nil {
		return err
	}
	ring, err := keyring.Open(r.server, r.player())
	if err != nil {
		return err
	}
	var refused []string
	for signedUp := false; ; signedUp = true {
		tokens, err := ring.Tokens()
		if err != nil {
			return err
		}
		for _, token := range tokens {
			if slices.Contains(refused, token) {
				continue
			}
			if err := r.dial(token); err != nil {
				return err
			}
			if err := call(r.client); !errors.Is(err, client.ErrInvalidToken) {
				return r.advise(err)
			}
			refused = append(refused, token)
		}
		if signedUp {
			return errors.New("the server refuses the token that it has just given")
		}
		if _, err := r.client.SignUp(ctx, r.player()); err != nil {
			return r.advise(err)
		}
		if err := ring.Add(r.client.Token()); err != nil {
			return err
		}
	}
}

// player returns the name to play under.
func (r *remote) player() string {
	if r.name != "" {
		return r.name
	}
	account := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	if u, err := user.Current(); account == "" && err == nil {
		account = u.Username[strings.LastIndex(u.Username, `\`)+1:]
	}
	return fmt.Sprintf("%.32s", cmp.Or(account, "player"))
}

// advise adds to an error what to do about it.
func (r *remote) advise(err error) error {
	e, _ := errors.AsType[*client.Error](err)
	switch {
	case e == nil:
		return err
	case e.Field == "name":
		return misuse("--name: %w", err)
	case errors.Is(err, client.ErrUnavailable) && e.Reason == "" && invite.IsLocal(r.server):
		return fmt.Errorf("%w\nStart one with '%s serve', or name another with --server", err, invite.Command(program()))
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
