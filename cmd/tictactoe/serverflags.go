package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
)

const defaultServer = "127.0.0.1:50051"

// serverFlags say which server a command is for.
type serverFlags struct {
	remote.Remote
	connection play.Connection
}

func addServerFlags(cmd *cobra.Command) *serverFlags {
	r := &serverFlags{}
	cmd.Flags().StringVar(&r.Server, "server", defaultServer, "the server's `HOST:PORT`, or the address of its page")
	cmd.Flags().Var((*freeText)(&r.SignupCode), "signup-code", "the `CODE` of a private server, needed only the first time")
	cmd.Flags().BoolVar(&r.TLS.On, "tls", false, "connect with TLS")
	addPathFlag(cmd, &r.TLS.CA, "ca", "connect with TLS, trusting the certificates in this `FILE`")
	r.OnConnection = r.connection.Report
	r.connection.Listen(tellOfConnection)
	return r
}

func tellOfConnection(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "The server is away: reconnecting...")
	} else {
		fmt.Fprintln(os.Stderr, "Reconnected.")
	}
}

// addPlayerFlags adds the flags that say where to play, and as whom.
func addPlayerFlags(cmd *cobra.Command) *serverFlags {
	r := addServerFlags(cmd)
	cmd.Flags().Var((*freeText)(&r.Name), "name", "who to play as; each `NAME` is a player of its own (default: your account's name)")
	cmd.Flags().StringVar(&r.Token, "token", "", "act as the player with this `KEY`, in place of --name, and keep nothing")
	return r
}

// withTimeout makes a command of f, whose context ends if the server stays away.
func withTimeout(f func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), remote.Timeout)
		defer cancel()
		return f(ctx, args)
	}
}

// withID makes a command for scripts of f, which gets the game that the first
// argument names, and the other arguments.
func (r *serverFlags) withID(f func(ctx context.Context, id string, rest []string) error) func(*cobra.Command, []string) error {
	return withTimeout(func(ctx context.Context, args []string) error {
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		return f(ctx, id, args[1:])
	})
}
