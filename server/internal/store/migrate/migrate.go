// Package migrate upgrades a database from any released format to store.Format. Each migration is one transaction,
// so an interrupted migration leaves the database in its previous format.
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

// format3Tables is the SQL file that migration 3 runs first. The rest of that migration is written in Go.
const format3Tables = "003_tables.sql"

// Up migrates a database, using the SQL files in the "migrations" directory of files. If a newer release has written
// the database, Up returns store.ErrNewer and changes nothing.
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
