package main

import (
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/invite"
	"github.com/tictactoe/tictactoe/server"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the server", Args: takes(0)}
	var config server.Config
	flags := cmd.Flags()
	flags.StringVar(&config.Listen, "listen", defaultServer, "the `HOST:PORT` for gRPC; :PORT lets other machines in")
	flags.StringVar(&config.HTTP, "http", "127.0.0.1:8080", "the `HOST:PORT` for the web page, Connect and gRPC-Web, or off")
	flags.StringVar(&config.PublicURL, "public-url", "", "the page's `URL` behind a proxy, for invitations")
	flags.StringSliceVar(&config.AllowOrigins, "allow-origin", nil, "let pages at this `ORIGIN` call the server")
	flags.StringVar(&config.DB, "db", "", "the `PATH` of a SQLite file, or a postgres:// URL (default: a file in your data folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if strings.EqualFold(config.HTTP, "off") {
			config.HTTP = ""
		}
		s, err := server.New(cmd.Context(), config)
		if e, ok := errors.AsType[*server.ListenError](err); ok {
			return fmt.Errorf("%w; give another address with --%s", err, map[string]string{"Listen": "listen", "HTTP": "http, or --http off"}[e.Field])
		} else if err != nil {
			return err
		}
		announce(s, config)
		return s.Serve(cmd.Context())
	}
	return cmd
}

func announce(s *server.Server, config server.Config) {
	_, port, _ := net.SplitHostPort(s.Addr())
	fmt.Println("Serving gRPC on", s.Addr())
	opening := "--listen :" + port
	if s.PageURL() != "" {
		_, httpPort, _ := net.SplitHostPort(config.HTTP)
		opening += " --http :" + httpPort
		fmt.Println("Play in a browser at", s.PageURL())
	}
	fmt.Println("Keeping data in", s.DB())
	if s.NetworkAddr() != "" {
		fmt.Println("Other machines connect with --server", s.NetworkAddr())
	} else {
		fmt.Println("To let other machines in, serve with", opening)
	}
	command := []string{program(), "new"}
	if address := s.Addr(); port != "50051" || !invite.IsLocal(address) {
		command = append(command, "--server", address)
	}
	fmt.Println("To start a game, run in another terminal:", invite.Command(command...))
}
