package server_test

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A fixture is a server on loopback, and a bare gRPC client of it. On PostgreSQL
// it is two servers, which take the client's calls by turns.
type fixture struct {
	testing.TB
	pb.TicTacToeClient
	*server.Server
	ctx    context.Context
	config server.Config
	conn   *byTurns
	stop   func()
	log    *logBook
	// x and o are two players' contexts.
	x, o context.Context
}

// onEachStore runs a test against a server on each kind of store.
func onEachStore(t *testing.T, test func(*fixture)) {
	t.Parallel()
	run := func(t *testing.T, config server.Config) {
		defer testenv.Recover(t)
		test(newFixture(t, config))
	}
	t.Run("sqlite", func(t *testing.T) { run(t, server.Config{}) })
	t.Run("postgres", func(t *testing.T) { run(t, server.Config{DB: testenv.Postgres(t).URL}) })
}

func newFixture(t testing.TB, config server.Config) *fixture {
	t.Helper()
	if config.DB == "" {
		config.DB = filepath.Join(t.TempDir(), "test.db")
	}
	log := &logBook{}
	config.Listen, config.HTTP = "127.0.0.1:0", "127.0.0.1:0"
	config.Logger = slog.New(slog.NewMultiHandler(slog.Default().Handler(), slog.NewTextHandler(log, nil)))
	f := &fixture{TB: t, ctx: wait.Context(t), config: config, log: log}
	f.start()
	f.x, f.o = f.signUp("first"), f.signUp("second")
	return f
}

// Context puts a deadline on every call and stream of a test.
func (f *fixture) Context() context.Context { return f.ctx }

func (f *fixture) start() {
	f.Helper()
	ctx, cancel := context.WithCancel(f.TB.Context())
	var serving errgroup.Group
	f.stop = func() {
		cancel()
		stopped := make(chan error, 1)
		go func() { stopped <- serving.Wait() }()
		f.ok(wait.Receive(f, "the servers to stop", stopped))
	}
	f.Cleanup(f.stop)
	f.conn = &byTurns{}
	for range 1 + strings.Count(f.config.DB, "://") {
		s, err := server.New(ctx, f.config)
		f.ok(err)
		serving.Go(func() error { return s.Serve(ctx) })
		f.Server = s
		f.conn.conns = append(f.conn.conns, f.dial())
	}
	f.TicTacToeClient = pb.NewTicTacToeClient(f.conn)
}

// A logBook keeps the lines of a log.
type logBook struct {
	mu    sync.Mutex
	lines []string
}

func (l *logBook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, string(line))
	return len(line), nil
}

func (l *logBook) text() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.lines, "")
}

// count returns how many lines hold all of some parts.
func (l *logBook) count(parts ...string) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, line := range l.lines {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			n++
		}
	}
	return n
}

type byTurns struct {
	conns []*grpc.ClientConn
	calls atomic.Int64
}

func (b *byTurns) next() *grpc.ClientConn { return b.conns[int(b.calls.Add(1))%len(b.conns)] }

func (b *byTurns) Invoke(ctx context.Context, method string, req, reply any, opts ...grpc.CallOption) error {
	return b.next().Invoke(ctx, method, req, reply, opts...)
}

func (b *byTurns) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, opts ...grpc.CallOption) (grpc.ClientStream, error) {
	return b.next().NewStream(ctx, desc, method, opts...)
}

// openDB connects to the servers' database behind their backs.
func (f *fixture) openDB() *sql.DB { return testenv.OpenDB(f, f.config.DB) }

func (f *fixture) restart() {
	f.stop()
	f.start()
}

func (f *fixture) dial(options ...grpc.DialOption) *grpc.ClientConn {
	conn, err := grpc.NewClient(f.Addr(), append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	f.ok(err)
	f.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (f *fixture) ok(err error) {
	f.Helper()
	must.NoError(f, err)
}

func failure[T any](_ T, err error) error { return err }

func (f *fixture) withToken(token string) context.Context {
	return metadata.AppendToOutgoingContext(f.Context(), "authorization", "Bearer "+token)
}

func (f *fixture) signUp(name string) context.Context {
	return f.withToken(must.Do(f.CreatePlayer(f.Context(), &pb.CreatePlayerRequest{Name: name, SignupCode: f.config.SignupCode}))(f).GetToken())
}

// newGame has x create a game and o join it, and plays moves such as "a1 b2".
// It returns every version.
func (f *fixture) newGame(req *pb.CreateGameRequest, moves string) []*pb.Game {
	created := must.Do(f.CreateGame(f.x, req))(f).GetGame()
	versions := []*pb.Game{created, must.Do(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: created.GetId()}))(f).GetGame()}
	for i, cell := range strings.Fields(moves) {
		made := int(created.GetMoveCount()) + i
		moved := must.Do(f.Move([]context.Context{f.x, f.o}[made%2], move(created.GetId(), cell, made+1)))(f)
		versions = append(versions, moved.GetGame())
	}
	return versions
}

// move returns a request for a cell such as "b2". A misspelled cell is left unset, which the server rejects.
func move(id, cell string, number int) *pb.MoveRequest {
	req := &pb.MoveRequest{GameId: id, MoveNumber: int32(number)}
	if c, err := engine.ParseCell(cell); err == nil {
		req.Row, req.Col = new(int32(c.Row)), new(int32(c.Col))
	}
	return req
}

// drain reads a stream to its end.
func drain(stream grpc.ServerStreamingClient[pb.WatchResponse], err error) (games []*pb.Game, _ error) {
	for err == nil {
		var resp *pb.WatchResponse
		if resp, err = stream.Recv(); resp.GetGame() != nil {
			games = append(games, resp.GetGame())
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return games, err
}

// verdict sums an error up as its code, reason and field: "InvalidArgument INVALID_FIELD row".
func verdict(err error) string {
	s := status.Convert(err)
	text := s.Code().String()
	for _, detail := range s.Details() {
		switch d := detail.(type) {
		case *errdetails.ErrorInfo:
			if d.GetDomain() == "tictactoe.v1" {
				text += " " + d.GetReason()
			}
		case *errdetails.BadRequest:
			text += " " + d.GetFieldViolations()[0].GetField()
		case *errdetails.RetryInfo:
			if d.GetRetryDelay().AsDuration() > 0 {
				text += " with a delay"
			}
		}
	}
	return text
}

func (f *fixture) want(err error, want string) {
	f.Helper()
	if got := verdict(err); got != want {
		f.Errorf("got %s (%v), want %s", got, err, want)
	}
}

// atOnce runs n calls together, and counts their verdicts.
func (f *fixture) atOnce(n int, call func(i int) error) map[string]int {
	var (
		wg       sync.WaitGroup
		mu       sync.Mutex
		verdicts = map[string]int{}
	)
	for i := range n {
		wg.Go(func() {
			defer testenv.Recover(f)
			v := verdict(call(i))
			mu.Lock()
			defer mu.Unlock()
			verdicts[v]++
		})
	}
	wg.Wait()
	return verdicts
}
