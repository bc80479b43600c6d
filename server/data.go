package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/server/internal/store/postgres"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// Copy copies all players and games from a SQLite file to a PostgreSQL database. Both are specified as in
// Config.DB. The file must not be in use by a server, and the destination must not contain any players or games. The
// copy is atomic. If progress is not nil, it is called with the number of rows copied so far and the total.
//
// Copy first migrates the file to this release's format, after which older releases cannot open it.
func Copy(ctx context.Context, from, to string, progress func(done, total int64)) error {
	from, err := sqlitePath(from, slog.Default())
	if err != nil {
		return err
	}
	at, err := postgres.ParseURL(to)
	if err != nil {
		return err
	}
	if _, err := os.Stat(from); err != nil { // Open would create a missing file.
		return fmt.Errorf("nothing to copy: %w", err)
	}
	source, err := sqlite.Open(ctx, from, slog.Default())
	if err != nil {
		return fmt.Errorf("cannot copy from %s: %w", from, err)
	}
	defer source.Close()
	if progress == nil {
		progress = func(int64, int64) {}
	}
	tables, err := source.Tables(ctx)
	if err != nil {
		return fmt.Errorf("cannot copy from %s: %w", from, err)
	}
	if err := postgres.Import(ctx, at, source.Reader().DB, tables, progress); err != nil {
		return fmt.Errorf("cannot copy to %s: %w", at, err)
	}
	return nil
}

// Backup writes a consistent copy of a SQLite database to a new file. db is specified as in Config.DB. It is safe
// to call while a server is using the database.
func Backup(ctx context.Context, db, to string) error {
	if postgres.IsURL(db) {
		return errors.New("cannot back up a PostgreSQL database: use a PostgreSQL tool such as pg_dump")
	}
	literal, resolved, err := sqlitePaths(db)
	if err != nil {
		return err
	}
	if db, err = paths.Locate(literal, resolved); err != nil {
		return err
	}
	if err := sqlite.Backup(ctx, db, to); err != nil {
		return fmt.Errorf("cannot back up %s: %w", db, err)
	}
	return nil
}

// Restore replaces a SQLite database with a copy of a backup. db is specified as in Config.DB, and must not be in use
// by a server. If the database already exists, Restore keeps it under another name and returns that name.
func Restore(ctx context.Context, db, backup string) (kept string, err error) {
	if postgres.IsURL(db) {
		return "", errors.New("cannot restore a PostgreSQL database: use a PostgreSQL tool such as pg_restore")
	}
	if db, err = sqlitePath(db, slog.Default()); err != nil {
		return "", err
	}
	if kept, err = sqlite.Restore(ctx, backup, db); err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", backup, err)
	}
	return kept, nil
}
