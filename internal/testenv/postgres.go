//go:build unix

package testenv

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// nobody is the user ID that runs PostgreSQL when the tests run as root, because PostgreSQL does not run as root.
const nobody = 65534

// A Database is an empty PostgreSQL database that is dropped when the test ends.
type Database struct {
	URL, Name string
	t         testing.TB
	server    *server
}

// A server is a PostgreSQL server that the tests have started. For an external server, only url is set.
type server struct {
	url, addr, bin, data string
	// Closing lifeline stops the server and deletes its data. That also happens when this process exits or is
	// killed.
	lifeline io.Closer
}

var shared struct {
	sync.Mutex
	server *server
}

// Postgres returns a new database on the server that TICTACTOE_TEST_POSTGRES names. If that variable is not set, it
// uses a temporary server that all tests of the package share.
func Postgres(t testing.TB) *Database {
	t.Helper()
	var s *server
	_, isBenchmark := t.(*testing.B)
	switch named := os.Getenv("TICTACTOE_TEST_POSTGRES"); {
	case named != "":
		s = &server{url: named}
	case isBenchmark: // A benchmark needs fsync, which the shared server turns off.
		return PostgresToCrash(t)
	default:
		s = sharedServer(t)
	}
	db := s.create(t)
	t.Cleanup(func() { db.exec(db.server.url, `DROP DATABASE `+db.Name+` WITH (FORCE)`) })
	return db
}

func sharedServer(t testing.TB) *server {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		// Dropping a database forces a checkpoint, and syncing it would stall the other tests.
		shared.server = startServer(t, "fsync = off\n")
	}
	return shared.server
}

// PostgresToCrash returns a new database on a dedicated temporary server, which the test is free to crash.
func PostgresToCrash(t testing.TB) *Database {
	t.Helper()
	s := startServer(t, "")
	t.Cleanup(func() { _ = s.lifeline.Close() })
	return s.create(t)
}

func startServer(t testing.TB, settings string) *server {
	t.Helper()
	s := newServer(t)
	s.run(t, "initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	s.configure(t, settings)
	s.start(t)
	return s
}

// newServer returns a server with an address and an empty data directory. It is not initialized or started.
func newServer(t testing.TB) *server {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	// The other PostgreSQL programs are in the same directory as initdb.
	initdb, err := filepath.EvalSymlinks(Program(t, append([]string{"initdb"}, debian...)...))
	must.NoError(t, err)
	s := &server{addr: FreeAddr(t), bin: filepath.Dir(initdb)}
	s.url = "postgres://test:hunter2@" + s.addr + "/postgres"
	s.data, err = os.MkdirTemp("", "tictactoe-postgres") //nolint:usetesting // It may outlive the test.
	must.NoError(t, err)
	if os.Geteuid() == 0 {
		must.NoError(t, os.Chown(s.data, nobody, nobody))
	}
	const cleanupScript = `trap '' INT TERM HUP; read _; "$0"/pg_ctl stop --mode=immediate; rm -rf "$PGDATA"`
	cleaner := s.command(context.Background(), "sh", "-c", cleanupScript, s.bin)
	s.lifeline, err = cleaner.StdinPipe()
	must.NoError(t, err)
	must.NoError(t, cleaner.Start())
	return s
}

func (s *server) configure(t testing.TB, more string) {
	host, port, _ := net.SplitHostPort(s.addr)
	settings := fmt.Sprintf(
		"listen_addresses = '%s'\nport = %s\nunix_socket_directories = ''\nmax_connections = 400\n", host, port)
	must.NoError(t, os.WriteFile(filepath.Join(s.data, "postgresql.auto.conf"), []byte(settings+more), 0o600))
}

func (s *server) start(t testing.TB) { s.run(t, "pg_ctl", "start", "--log=log") }

func (s *server) crash(t testing.TB) { s.run(t, "pg_ctl", "stop", "--mode=immediate") }

func (s *server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.data
	cmd.Env = append(os.Environ(), "PGDATA="+s.data)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func (s *server) run(t testing.TB, program string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), wait.Timeout)
	defer cancel()
	if out, err := s.command(ctx, filepath.Join(s.bin, program), args...).CombinedOutput(); err != nil {
		log, _ := os.ReadFile(filepath.Join(s.data, "log"))
		t.Fatalf("%s: %v\n%s%s", program, err, out, log[max(0, len(log)-2000):])
	}
}

func (s *server) create(t testing.TB) *Database {
	u, err := url.Parse(s.url)
	must.NoError(t, err)
	u.Path = "test_" + strings.ToLower(rand.Text())
	db := &Database{URL: u.String(), Name: u.Path, t: t, server: s}
	db.exec(s.url, `CREATE DATABASE `+db.Name)
	return db
}

// Crash stops the server without a checkpoint. The database must be from PostgresToCrash.
func (db *Database) Crash() { db.server.crash(db.t) }

// Start restarts the server after Crash.
func (db *Database) Start() { db.server.start(db.t) }

// SetReadOnly turns read-only mode on or off. Hosted databases become read-only when their disk is full.
func (db *Database) SetReadOnly(on bool) {
	db.exec(db.server.url, fmt.Sprintf(`ALTER DATABASE %s SET default_transaction_read_only = %t`, db.Name, on))
	db.Disconnect("tictactoe writer")
}

// Disconnect terminates the connections whose application_name matches a LIKE pattern.
func (db *Database) Disconnect(pattern string) {
	const terminate = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = $1 AND application_name LIKE $2`
	db.exec(db.server.url, terminate, db.Name, pattern)
}

// Exec runs statements in the database.
func (db *Database) Exec(statements string) { db.exec(db.URL, statements) }

// URLAt returns the URL of a database on a temporary server, with addrs in place of the server's address.
func (db *Database) URLAt(addrs ...string) string {
	return "postgres://test:hunter2@" + strings.Join(addrs, ",") + "/" + db.Name
}

// Addr returns the HOST:PORT of a temporary server.
func (db *Database) Addr() string { return db.server.addr }

func (db *Database) exec(url, statements string, args ...any) {
	db.t.Helper()
	// Cleanups run after the test's context has ended.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(db.t.Context()), wait.Timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	must.NoError(db.t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statements, args...)
	must.NoError(db.t, err)
}
