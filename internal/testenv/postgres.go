//go:build unix

package testenv

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// A Database is an empty PostgreSQL database that lasts as long as a test.
type Database struct {
	URL, Name string
	t         testing.TB
	admin     string // the URL of another database on its server
	bin, data string // empty unless the server is ours
}

// Postgres returns a database on the server that TICTACTOE_TEST_POSTGRES names,
// or else on a throwaway server run from the installed programs.
func Postgres(t testing.TB) *Database {
	t.Helper()
	db := &Database{t: t, Name: "test_" + strings.ToLower(rand.Text()), admin: os.Getenv("TICTACTOE_TEST_POSTGRES")}
	if db.admin == "" {
		db.startServer()
	}
	u, err := url.Parse(db.admin)
	db.check(err)
	u.Path = db.Name
	db.URL = u.String()
	db.exec(db.admin, `CREATE DATABASE `+db.Name)
	if db.data == "" {
		t.Cleanup(func() { db.exec(db.admin, `DROP DATABASE `+db.Name+` WITH (FORCE)`) })
	}
	return db
}

// nobody runs the server when the tests run as root, which PostgreSQL refuses.
const nobody = 65534

func (db *Database) startServer() {
	db.t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	db.bin = filepath.Dir(Program(db.t, append([]string{"initdb"}, debian...)...))
	var err error
	db.data, err = os.MkdirTemp("", "tictactoe-postgres")
	db.check(err)
	db.t.Cleanup(func() { _ = os.RemoveAll(db.data) })
	if os.Geteuid() == 0 {
		db.check(os.Chown(db.data, nobody, nobody))
	}
	addr := FreeAddr(db.t)
	host, port, _ := net.SplitHostPort(addr)
	db.admin = "postgres://test:hunter2@" + addr + "/postgres"
	db.run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	settings := "listen_addresses = '" + host + "'\nport = " + port + "\nunix_socket_directories = ''\n"
	db.check(os.WriteFile(filepath.Join(db.data, "postgresql.auto.conf"), []byte(settings), 0o600))
	db.Start()
	db.t.Cleanup(func() { _ = db.command("pg_ctl", "stop", "--mode=immediate").Run() })
}

func (db *Database) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(db.bin, program), append(args, "--pgdata", db.data)...)
	if cmd.Dir = db.data; os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func (db *Database) run(program string, args ...string) {
	db.t.Helper()
	if out, err := db.command(program, args...).CombinedOutput(); err != nil {
		log, _ := os.ReadFile(filepath.Join(db.data, "log"))
		db.t.Fatalf("%s: %v\n%s%s", program, err, out, log[max(0, len(log)-2000):])
	}
}

// Crash stops the server without a checkpoint. A server that is not ours is
// left running, with this database closed to all.
func (db *Database) Crash() {
	db.t.Helper()
	if db.data != "" {
		db.run("pg_ctl", "stop", "--mode=immediate")
		return
	}
	db.exec(db.admin, `ALTER DATABASE `+db.Name+` ALLOW_CONNECTIONS false`)
	db.Disconnect("%")
}

// Start undoes Crash.
func (db *Database) Start() {
	db.t.Helper()
	if db.data != "" {
		db.run("pg_ctl", "start", "--log=log")
		return
	}
	db.exec(db.admin, `ALTER DATABASE `+db.Name+` ALLOW_CONNECTIONS true`)
}

// SetReadOnly makes the database refuse writes, as a hosted one does when its
// disk is full, or take them again.
func (db *Database) SetReadOnly(on bool) {
	db.exec(db.admin, `ALTER DATABASE `+db.Name+` SET default_transaction_read_only = `+map[bool]string{true: "on", false: "off"}[on])
	db.Disconnect("tictactoe writer")
}

// Disconnect ends the connections whose application_name is LIKE a pattern.
func (db *Database) Disconnect(pattern string) {
	db.exec(db.admin, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND application_name LIKE $2`, db.Name, pattern)
}

// Exec runs statements in the database.
func (db *Database) Exec(statements string) { db.exec(db.URL, statements) }

func (db *Database) exec(url, statements string, args ...any) {
	db.t.Helper()
	ctx := context.WithoutCancel(db.t.Context()) // Cleanups run after that has ended.
	conn, err := pgx.Connect(ctx, url)
	db.check(err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statements, args...)
	db.check(err)
}

func (db *Database) check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}
