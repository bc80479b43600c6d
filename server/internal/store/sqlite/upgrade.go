package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"log/slog"

	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/server/internal/store/migrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

// upgrade migrates a database to this release's format. The pool db must be limited to one connection. A migration
// fills indexes in random order, so it uses a page cache of 64 MiB instead of SQLite's default of 2 MB.
func upgrade(ctx context.Context, db *sql.DB, log *slog.Logger) error {
	if _, err := db.ExecContext(ctx, `PRAGMA cache_size = -65536`); err != nil {
		return err
	}
	if err := migrate.Up(ctx, goose.DialectSQLite3, db, migrations, log); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, `PRAGMA cache_size = -2000`)
	return err
}
