// Package migrate brings a database of any released format up to store.Format. Each migration is one
// transaction, so a database that is interrupted stays in the format that it had.
package migrate

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// format3Tables is the file with the SQL that comes before the rest of that migration, which is in Go.
const format3Tables = "003_tables.sql"

// Up migrates a database with the files in a folder named migrations. It rejects, untouched, one that
// a later release has written.
func Up(ctx context.Context, dialect goose.Dialect, db *sql.DB, files fs.FS, log *slog.Logger) error {
	files, _ = fs.Sub(files, "migrations") // Sub fails only on a malformed name.
	tables, err := fs.ReadFile(files, format3Tables)
	if err != nil {
		return err
	}
	format3 := goose.NewGoMigration(3, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		return toFormat3(ctx, tx, string(tables))
	}}, nil)
	migrations, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true),
		goose.WithExcludeNames([]string{format3Tables}), goose.WithGoMigrations(format3))
	if err != nil {
		return err
	}
	stored, err := migrations.GetDBVersion(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("reading the database's format version: %w", err)
	case stored > store.Format:
		return fmt.Errorf("%w: its format is %d, but this release supports formats up to %d; upgrade tictactoe",
			store.ErrNewer, stored, store.Format)
	case stored > 0 && stored < store.Format:
		log.Info("migrating the database; this is safe to interrupt", "from_format", stored, "to_format", store.Format)
	}
	if _, err := migrations.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	return nil
}
