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

// openStore opens what Config.DB names, and returns a name for it that is fit
// to show.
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

// sqlitePath returns the file that Config.DB names, after moving it there from a misread path.
func sqlitePath(db string, log *slog.Logger) (string, error) {
	literal, resolved, err := sqlitePaths(db)
	if err != nil {
		return "", err
	}
	return resolved, paths.MoveDatabase(literal, resolved, log)
}

// sqlitePaths returns the file that Config.DB named in format 1, and the one that it names now. What looks
// like a mistyped address may hold a password, so it is neither used nor shown.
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
