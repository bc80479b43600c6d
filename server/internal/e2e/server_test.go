package e2e

import (
	"path/filepath"
	"testing"

	"google.golang.org/grpc"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/server/internal/testenv"
)

// A server is "tictactoe serve" on loopback, which can be started again on the
// same ports.
type server struct {
	*process
	account *account
	addr    string
	http    string
	args    []string
}

func newServer(t *testing.T, args ...string) *server {
	s := &server{account: newAccount(t), addr: testenv.FreeAddr(t), http: testenv.FreeAddr(t)}
	s.args = append([]string{"serve", "--listen", s.addr, "--http", s.http}, args...)
	s.start()
	return s
}

func (s *server) start() {
	s.account.Helper()
	s.process = s.account.start(s.args...)
	s.expect("To start a game")
}

func (s *server) crashAndRestart() {
	s.kill()
	s.start()
}

// user returns an account whose commands go to the server.
func (s *server) user() *account {
	a := newAccount(s.t)
	a.env = append(a.env, "TICTACTOE_SERVER="+s.addr)
	return a
}

// connect returns an SDK client that has not signed up.
func (s *server) connect(options ...grpc.DialOption) *client.Client {
	c := must(client.New(s.addr, client.Config{DialOptions: options}))
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func (s *server) player(name string) *client.Client {
	c := s.connect()
	must(c.SignUp(s.t.Context(), name))
	return c
}

// file returns where the server keeps its data by default.
func (s *server) file() string {
	return filepath.Join(s.account.home, ".local", "share", "tictactoe", "tictactoe.db")
}
