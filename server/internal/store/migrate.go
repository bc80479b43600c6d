package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// Format is the number of this release's format, and of its last migration.
const Format = 2

// Migrate brings a database up to Format with the files in a folder named
// migrations. It refuses, untouched, one that a later release has written.
func Migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, files fs.FS) error {
	files, _ = fs.Sub(files, "migrations") // Sub fails only on a malformed name.
	migrations, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := migrations.Up(ctx); err != nil {
		return fmt.Errorf("updating its format: %w", err)
	}
	stored, err := migrations.GetDBVersion(ctx)
	if err == nil && stored > Format {
		return fmt.Errorf("%w in format %d, and this one reads up to %d", ErrNewer, stored, Format)
	}
	return err
}
