package main

import (
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/invite"
	"github.com/tictactoe/tictactoe/server"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the server", Args: takes(0)}
	var config server.Config
	flags := cmd.Flags()
	flags.StringVar(&config.Listen, "listen", defaultServer, "the `HOST:PORT` for gRPC; :PORT lets other machines in")
	flags.StringVar(&config.DB, "db", "", "the `PATH` of the SQLite file (default: in your data folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := server.New(cmd.Context(), config)
		if _, ok := errors.AsType[*server.ListenError](err); ok {
			return fmt.Errorf("%w; give another address with --listen", err)
		} else if err != nil {
			return err
		}
		announce(s)
		return s.Serve(cmd.Context())
	}
	return cmd
}

func announce(s *server.Server) {
	_, port, _ := net.SplitHostPort(s.Addr())
	fmt.Println("Serving gRPC on", s.Addr())
	fmt.Println("Keeping data in", s.DB())
	if s.NetworkAddr() != "" {
		fmt.Println("Other machines connect with --server", s.NetworkAddr())
	} else {
		fmt.Println("Only this machine can connect. To let others in, serve with --listen :" + port)
	}
	command := []string{program(), "new"}
	if address := s.Addr(); port != "50051" || !invite.IsLocal(address) {
		command = append(command, "--server", address)
	}
	fmt.Println("To start a game, run in another terminal:", invite.Command(command...))
}
