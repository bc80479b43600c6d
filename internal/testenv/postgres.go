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

// nobody runs a server when the tests run as root, which PostgreSQL refuses.
const nobody = 65534

// A Database is an empty PostgreSQL database that lasts as long as a test.
type Database struct {
	URL, Name string
	t         testing.TB
	server    *server
}

// A server is PostgreSQL run from the installed programs, or else only a URL.
type server struct {
	url, addr, bin, data string
	// The server is stopped and deleted once lifeline is closed, as it is when
	// this process ends in any way.
	lifeline io.Closer
}

var shared struct {
	sync.Mutex
	server *server
}

// Postgres returns a database on the server that TICTACTOE_TEST_POSTGRES names,
// or else on a throwaway server that the tests of one package share.
func Postgres(t testing.TB) *Database {
	t.Helper()
	var s *server
	_, isBenchmark := t.(*testing.B)
	switch named := os.Getenv("TICTACTOE_TEST_POSTGRES"); {
	case named != "":
		s = &server{url: named}
	case isBenchmark: // It must measure commits that are synced.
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

// PostgresToCrash returns a database on a throwaway server of its own.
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

// newServer returns a server that has an address and an empty folder.
func newServer(t testing.TB) *server {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	initdb, err := filepath.EvalSymlinks(Program(t, append([]string{"initdb"}, debian...)...)) // The other programs are beside it.
	must.NoError(t, err)
	s := &server{addr: FreeAddr(t), bin: filepath.Dir(initdb)}
	s.url = "postgres://test:hunter2@" + s.addr + "/postgres"
	s.data, err = os.MkdirTemp("", "tictactoe-postgres") //nolint:usetesting // It may outlive the test.
	must.NoError(t, err)
	if os.Geteuid() == 0 {
		must.NoError(t, os.Chown(s.data, nobody, nobody))
	}
	cleaner := s.command(context.Background(), "sh", "-c", `trap '' INT; read _; "$0"/pg_ctl stop --mode=immediate; rm -rf "$PGDATA"`, s.bin)
	s.lifeline, err = cleaner.StdinPipe()
	must.NoError(t, err)
	must.NoError(t, cleaner.Start())
	return s
}

func (s *server) configure(t testing.TB, more string) {
	host, port, _ := net.SplitHostPort(s.addr)
	settings := fmt.Sprintf("listen_addresses = '%s'\nport = %s\nunix_socket_directories = ''\nmax_connections = 400\n", host, port)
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

// Crash stops the server of a database from PostgresToCrash, without a checkpoint.
func (db *Database) Crash() { db.server.crash(db.t) }

// Start undoes Crash.
func (db *Database) Start() { db.server.start(db.t) }

// SetReadOnly makes the database refuse writes, as a hosted one does when its
// disk is full, or take them again.
func (db *Database) SetReadOnly(on bool) {
	db.exec(db.server.url, fmt.Sprintf(`ALTER DATABASE %s SET default_transaction_read_only = %t`, db.Name, on))
	db.Disconnect("tictactoe writer")
}

// Disconnect ends the connections whose application_name is LIKE a pattern.
func (db *Database) Disconnect(pattern string) {
	db.exec(db.server.url, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND application_name LIKE $2`, db.Name, pattern)
}

// Exec runs statements in the database.
func (db *Database) Exec(statements string) { db.exec(db.URL, statements) }

// URLAt returns the URL of a throwaway database, as if it were at other addresses.
func (db *Database) URLAt(addrs ...string) string {
	return "postgres://test:hunter2@" + strings.Join(addrs, ",") + "/" + db.Name
}

// Addr returns the HOST:PORT of a throwaway server.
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
