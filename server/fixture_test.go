package server_test

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"log/slog"
	"net/url"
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
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Common results of errorSummary. The name of a field follows invalidField.
const (
	gameOver      = "FailedPrecondition GAME_OVER"
	invalidToken  = "Unauthenticated INVALID_TOKEN"
	invalidField  = "InvalidArgument INVALID_FIELD "
	rateLimited   = "ResourceExhausted RATE_LIMITED with a delay"
	quotaExceeded = "ResourceExhausted QUOTA_EXCEEDED with a delay"
)

// xWins is a sequence of moves with which X wins on a 3x3 board.
const xWins = "a1 b1 a2 b2 a3"

// A fixture is a server on the loopback interface, and a plain gRPC client for it. On PostgreSQL
// it runs two servers, and the client's calls alternate between them.
type fixture struct {
	testing.TB
	pb.TicTacToeClient
	*server.Server
	ctx    context.Context
	config server.Config
	conn   *roundRobinConn
	stop   func()
	log    *logRecorder
	// x and o are contexts that carry the tokens of two players, named "first" and "second".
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
	log := &logRecorder{}
	config.Listen, config.HTTP = "127.0.0.1:0", "127.0.0.1:0"
	config.Logger = slog.New(slog.NewMultiHandler(slog.Default().Handler(), slog.NewTextHandler(log, nil)))
	f := &fixture{TB: t, ctx: wait.Context(t), config: config, log: log}
	f.start()
	f.x, f.o = f.signUp("first"), f.signUp("second")
	return f
}

// Context returns a context that limits the duration of every call and stream in the test.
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
	f.conn = &roundRobinConn{}
	for range 1 + strings.Count(f.config.DB, "://") {
		s, err := server.New(ctx, f.config)
		f.ok(err)
		serving.Go(func() error { return s.Serve(ctx) })
		f.Server = s
		f.conn.conns = append(f.conn.conns, f.dial())
	}
	f.TicTacToeClient = pb.NewTicTacToeClient(f.conn)
}

// A logRecorder records the lines that the servers log.
type logRecorder struct {
	mu    sync.Mutex
	lines []string
}

func (l *logRecorder) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, string(line))
	return len(line), nil
}

func (l *logRecorder) text() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.lines, "")
}

// count returns the number of lines that contain all of the given substrings.
func (l *logRecorder) count(parts ...string) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, line := range l.lines {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) }) {
			n++
		}
	}
	return n
}

// A roundRobinConn sends each call on the next of its connections.
type roundRobinConn struct {
	conns []*grpc.ClientConn
	calls atomic.Int64
}

func (r *roundRobinConn) next() *grpc.ClientConn { return r.conns[int(r.calls.Add(1))%len(r.conns)] }

func (r *roundRobinConn) Invoke(ctx context.Context, method string, req, reply any, opts ...grpc.CallOption) error {
	return r.next().Invoke(ctx, method, req, reply, opts...)
}

func (r *roundRobinConn) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, opts ...grpc.CallOption,
) (grpc.ClientStream, error) {
	return r.next().NewStream(ctx, desc, method, opts...)
}

// openDB connects directly to the servers' database.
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

// dialHTTPPort returns a gRPC connection to the HTTP port. The caller must close it.
func (f *fixture) dialHTTPPort() *grpc.ClientConn {
	host := must.Do(url.Parse(f.PageURL()))(f).Host
	return must.Do(grpc.NewClient(host, grpc.WithTransportCredentials(insecure.NewCredentials())))(f)
}

func (f *fixture) ok(err error) {
	f.Helper()
	must.NoError(f, err)
}

// fromText fills in a message from protobuf text format, and returns it.
func fromText[M proto.Message](t testing.TB, message M, text string) M {
	t.Helper()
	must.NoError(t, prototext.Unmarshal([]byte(text), message))
	return message
}

// errOf returns only the error from a call that has two results.
func errOf[T any](_ T, err error) error { return err }

func (f *fixture) withToken(token string) context.Context {
	return metadata.AppendToOutgoingContext(f.Context(), "authorization", "Bearer "+token)
}

func (f *fixture) signUp(name string) context.Context {
	req := &pb.CreatePlayerRequest{Name: name, SignupCode: f.config.SignupCode}
	return f.withToken(must.Do(f.CreatePlayer(f.Context(), req))(f).GetToken())
}

func (f *fixture) createGame(ctx context.Context, req *pb.CreateGameRequest) *pb.Game {
	f.Helper()
	return must.Do(f.CreateGame(ctx, req))(f).GetGame()
}

func (f *fixture) getGame(ctx context.Context, id string) *pb.Game {
	f.Helper()
	return must.Do(f.GetStatus(ctx, &pb.GetStatusRequest{GameId: id}))(f).GetGame()
}

// newGame creates a game as x, joins it as o, and plays a list of moves such as "a1 b2".
// It returns the snapshot of every version.
func (f *fixture) newGame(req *pb.CreateGameRequest, moves string) []*pb.Game {
	created := f.createGame(f.x, req)
	versions := []*pb.Game{created, must.Do(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: created.GetId()}))(f).GetGame()}
	for i, cell := range strings.Fields(moves) {
		made := int(created.GetMoveCount()) + i
		moved := must.Do(f.Move([]context.Context{f.x, f.o}[made%2], move(created.GetId(), cell, made+1)))(f)
		versions = append(versions, moved.GetGame())
	}
	return versions
}

// move returns a request to play a cell such as "b2". An invalid cell is left unset, which the server rejects.
func move(id, cell string, number int) *pb.MoveRequest {
	req := &pb.MoveRequest{GameId: id, MoveNumber: int32(number)}
	if c, err := engine.ParseCell(cell); err == nil {
		req.Row, req.Col = new(int32(c.Row)), new(int32(c.Col))
	}
	return req
}

// drain reads a stream until it ends, and returns its snapshots.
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

// errorSummary returns an error's code, reason and field, such as "InvalidArgument INVALID_FIELD row".
// It returns "OK" for a nil error.
func errorSummary(err error) string {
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

// want checks the errorSummary of err.
func (f *fixture) want(err error, want string) {
	f.Helper()
	if got := errorSummary(err); got != want {
		f.Errorf("got %s (%v), want %s", got, err, want)
	}
}

// concurrently runs n calls at the same time, and returns how many of them ended with each errorSummary.
func (f *fixture) concurrently(n int, call func(i int) error) map[string]int {
	var (
		wg      sync.WaitGroup
		mu      sync.Mutex
		results = map[string]int{}
	)
	for i := range n {
		wg.Go(func() {
			defer testenv.Recover(f)
			v := errorSummary(call(i))
			mu.Lock()
			defer mu.Unlock()
			results[v]++
		})
	}
	wg.Wait()
	return results
}

func cell(row, col int32) *pb.Cell { return &pb.Cell{Row: &row, Col: &col} }
