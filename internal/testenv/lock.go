package testenv

import (
	"database/sql"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// LockStore acquires the write lock of a database, as another process could. The store argument is the path of a
// SQLite file or a PostgreSQL URL.
func LockStore(t testing.TB, store string) (unlock func()) {
	driver, statement := "sqlite", `BEGIN IMMEDIATE`
	if strings.Contains(store, "://") {
		driver, statement = "pgx", `BEGIN; SELECT pg_advisory_xact_lock(1414812783, 1)`
	}
	db, err := sql.Open(driver, store)
	must.NoError(t, err)
	ctx := wait.Context(t)
	conn, err := db.Conn(ctx)
	must.NoError(t, err)
	for {
		_, err := conn.ExecContext(ctx, statement) // On SQLite, this fails while a commit is in progress.
		if err == nil {
			break
		} else if ctx.Err() != nil {
			t.Fatalf("cannot lock the store: %v", err)
		}
		time.Sleep(100 * time.Microsecond)
	}
	return func() {
		_, _ = conn.ExecContext(t.Context(), `ROLLBACK`)
		_ = conn.Close()
		_ = db.Close()
	}
}
