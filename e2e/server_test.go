package e2e

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A server is a "tictactoe serve" process on loopback. It can be restarted on the same ports.
type server struct {
	*process
	account *account
	program string
	addr    string
	http    string
	args    []string
}

func newServer(t *testing.T, args ...string) *server { return newServerOf(t, binary, args...) }

func newServerOf(t *testing.T, program string, args ...string) *server {
	s := &server{account: newAccount(t), program: program, addr: testenv.FreeAddr(t), http: testenv.FreeAddr(t)}
	s.args = append([]string{"serve", "--listen", s.addr, "--http", s.http}, args...)
	s.start()
	return s
}

func (s *server) start() {
	s.account.Helper()
	// A server reports data races in its output instead of a file, because the fault test can make file writes fail.
	a := *s.account
	a.env = append(slices.Clone(a.env), "GORACE=atexit_sleep_ms=0")
	p := a.startProgram(a.home, s.program, s.args...)
	a.Cleanup(func() {
		<-p.ended // It is killed when the test ends.
		if _, report, found := strings.Cut(p.text(), "WARNING: DATA RACE"); found {
			a.Errorf("a server has a data race:%s", report)
		}
	})
	s.process = p
	s.expect("To start a game")
}

func (s *server) crashAndRestart() {
	s.kill()
	s.start()
}

// user returns a new account whose commands use this server by default.
func (s *server) user() *account {
	a := newAccount(s.t)
	a.env = append(a.env, "TICTACTOE_SERVER="+s.addr)
	return a
}

// connect returns an SDK client that has not signed up.
func (s *server) connect(options ...grpc.DialOption) *client.Client {
	c := must.Do(client.New(s.addr, client.Config{DialOptions: options}))(s.t)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// player returns an SDK client that has signed up with the given name.
func (s *server) player(name string) *client.Client {
	c := s.connect()
	must.Do(c.SignUp(wait.Context(s.t), name))(s.t)
	return c
}

// file returns the default path of the server's database.
func (s *server) file() string {
	return filepath.Join(s.account.home, ".local", "share", "tictactoe", "tictactoe.db")
}

// raw returns a plain gRPC client, which does not retry calls.
func (s *server) raw() pb.TicTacToeClient { return pb.NewTicTacToeClient(dial(s.t, s.addr)) }

// dial returns a connection that reconnects quickly and has a small, fixed flow-control window.
func dial(t *testing.T, addr string) *grpc.ClientConn {
	params := grpc.ConnectParams{
		Backoff:           backoff.Config{BaseDelay: 20 * time.Millisecond, MaxDelay: 20 * time.Millisecond},
		MinConnectTimeout: wait.Timeout,
	}
	conn := must.Do(grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithStaticStreamWindowSize(1<<16), grpc.WithConnectParams(params)))(t)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func withToken(ctx context.Context, token string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
}

// reasonOf returns the API's reason for an error, or the name of its gRPC status code if it has no reason.
func reasonOf(err error) string {
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok {
			return info.GetReason()
		}
	}
	return status.Code(err).String()
}
