package clitest

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A Server is a running 'serve' command on loopback, with its own database.
type Server struct {
	*Command
	// Addr is the HOST:PORT for gRPC, Page is the URL of the web page, and DB is the path of the database.
	Addr, Page, DB string
}

// Serve starts a server with the given extra flags. Commands use the test's first server unless they name another.
func (s Shell) Serve(flags ...string) *Server {
	s.t.Helper()
	db := filepath.Join(s.t.TempDir(), "tictactoe.db")
	c := s.Start("serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --db %s %s", cmdline.Join(db), strings.Join(flags, " "))
	server := &Server{
		Command: c,
		Addr:    c.Stdout.Match(`^Serving gRPC on (\S+)\n`),
		Page:    c.Stdout.Match(`^Play in a browser at (\S+)\n`),
		DB:      c.Stdout.Match(`^Keeping data in (.+)\n`),
	}
	if os.Getenv("TICTACTOE_SERVER") == "" {
		s.t.Setenv("TICTACTOE_SERVER", server.Addr)
	}
	return server
}

// SignUp returns an SDK client with a new player.
func (s *Server) SignUp(name string) *client.Client {
	s.t.Helper()
	c := must.Do(client.New(s.Addr, client.Config{}))(s.t)
	s.t.Cleanup(func() { _ = c.Close() })
	must.Do(c.SignUp(wait.Context(s.t), name))(s.t)
	return c
}

// GameID waits until a command that holds a seat prints how to join its game, and returns the game's id.
func (c *Command) GameID() string {
	c.t.Helper()
	return c.Stdout.Match(` join \S+/([\w-]+)\s`)
}
