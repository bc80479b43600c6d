package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/postgres"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// openStore opens the database that Config.DB specifies. It also returns a name for the database that is safe to
// display.
func openStore(ctx context.Context, db string, log *slog.Logger) (s store.Store, name string, err error) {
	if postgres.IsURL(db) {
		var at postgres.Address
		if at, err = postgres.ParseURL(db); err != nil {
			return nil, "", err
		}
		name = at.String()
		s, err = postgres.Open(ctx, at, log)
	} else {
		if name, err = sqlitePath(db, log); err != nil {
			return nil, "", err
		}
		s, err = sqlite.Open(ctx, name, log)
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot open database %s: %w", name, err)
	}
	return s, name, nil
}

// sqlitePath returns the resolved path of the file that Config.DB specifies. If an older release stored the file at the
// literal path (see sqlitePaths), sqlitePath first moves it to the resolved path.
func sqlitePath(db string, log *slog.Logger) (string, error) {
	literal, resolved, err := sqlitePaths(db)
	if err != nil {
		return "", err
	}
	return resolved, paths.MoveDatabase(literal, resolved, log)
}

// sqlitePaths returns two paths for Config.DB: the literal path that releases with storage format 1 used, and the
// resolved path that this release uses. They can differ only for the default database, because those releases used
// the value of XDG_DATA_HOME exactly as it was set.
//
// A value that looks like a mistyped database URL is rejected. The error omits it, because it might contain a password.
func sqlitePaths(db string) (literal, resolved string, err error) {
	switch {
	case postgres.IsURL(db):
		return "", "", errors.New("expected the path of a SQLite file, not a PostgreSQL URL")
	case strings.Contains(db, "://") || strings.Contains(db, "password=") || strings.HasPrefix(db, "postgres:"):
		return "", "", errors.New("the database must be a file path or a postgres:// URL")
	case db != "":
		return db, db, nil
	}
	dir, err := paths.UserDataDir()
	if err != nil {
		return "", "", fmt.Errorf("cannot find the user's data directory: %w", err)
	}
	fileIn := func(dir string) string { return filepath.Join(dir, "tictactoe", "tictactoe.db") }
	return fileIn(cmp.Or(os.Getenv("XDG_DATA_HOME"), dir)), fileIn(dir), nil
}
