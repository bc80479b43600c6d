//go:build linux

package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// startPgBouncer starts PgBouncer with some extra settings, and returns the URL of an empty database behind it.
func startPgBouncer(t *testing.T, settings string) string {
	program, db := testenv.Program(t, "pgbouncer", "/usr/sbin/pgbouncer"), testenv.Postgres(t)
	a, addr, at := newAccount(t), testenv.FreeAddr(t), must.Do(url.Parse(db.URL))(t)
	_, port, _ := net.SplitHostPort(addr)
	if os.Geteuid() == 0 { // PgBouncer will not run as root.
		settings += "\nuser = nobody"
	}
	password, _ := at.User.Password()
	a.write("pgbouncer.ini", fmt.Sprintf("[databases]\n* = host=%s port=%s user=%s password=%s\n"+
		"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %s\nunix_socket_dir =\nauth_type = any\n%s\n",
		at.Hostname(), at.Port(), at.User.Username(), password, port, settings))
	a.startProgram(a.home, program, "pgbouncer.ini").expect("process up")
	return db.URLAt(addr)
}

func TestSessionSharingPoolerIsRejectedAndLeftUnchanged(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{"pool_mode = transaction", "pool_mode = statement\nserver_round_robin = 1"} {
		pooled, ctx := startPgBouncer(t, settings+"\ndefault_pool_size = 1"), wait.Context(t)
		out := newAccount(t).run(1, "serve", "--db", pooled, "--listen", "127.0.0.1:0", "--http", "off")
		wantIn(t, out, "PgBouncer", "pool_mode = session")

		other := must.Do(pgx.Connect(ctx, pooled))(t)
		const state = `SELECT name FROM pg_settings WHERE source = 'session'
			UNION SELECT name FROM pg_prepared_statements`
		rows := must.Do(other.Query(ctx, state, pgx.QueryExecModeSimpleProtocol))(t)
		left := must.Do(pgx.CollectRows(rows, pgx.RowTo[string]))(t)
		// PgBouncer itself sets application_name.
		left = slices.DeleteFunc(left, func(name string) bool { return name == "application_name" })
		must.Equal(t, "the settings and statements left in the pool's only session", strings.Join(left, " "), "")
		must.NoError(t, other.Close(ctx))
	}
}

func TestServerWorksWithSessionPooling(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--db", startPgBouncer(t, "pool_mode = session"))
	c, ctx := s.player("ada"), wait.Context(t)
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game
	must.Equal(t, "the moves", must.Do(c.Move(ctx, game, game.EmptyCells()[0]))(t).MoveCount, 1)
}
