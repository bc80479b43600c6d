package files

import (
	"log/slog"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// KeysSuffix is added to the path of a database of 'tournament run' to name the file that holds its player keys.
const KeysSuffix = ".keys"

// A Database is the path or URL of a database, exactly as the user gave it.
type Database string

// Resolve returns the database's path or URL, or "" for the default. It first moves any SQLite file that an
// earlier release stored under the literal text, so that a server does not start empty beside it.
func (d Database) Resolve(log *slog.Logger) (string, error) {
	path, err := paths.Resolve(string(d))
	if err != nil {
		return "", err
	}
	return path, paths.MoveDatabase(string(d), path, log, KeysSuffix)
}

// ResolveReadOnly is Resolve for a command that only reads. It leaves the file where it is.
func (d Database) ResolveReadOnly() (string, error) {
	path, err := paths.Resolve(string(d))
	if err != nil {
		return "", err
	}
	return paths.Locate(string(d), path)
}
