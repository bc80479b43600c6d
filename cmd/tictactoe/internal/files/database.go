package files

import (
	"log/slog"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// KeysSuffix is appended to the path of a 'tournament run' database to name the file that holds its player keys.
const KeysSuffix = ".keys"

// A Database is the path or URL of a database, exactly as the user gave it.
type Database string

// Resolve returns the database's path or URL, or "" for the default. An earlier release might have stored the SQLite
// file under the literal text, without expanding ~ or removing quotes. Resolve first moves such a file to the resolved
// path, so that the server does not start with an empty database.
func (d Database) Resolve(log *slog.Logger) (string, error) {
	path, err := paths.Resolve(string(d))
	if err != nil {
		return "", err
	}
	return path, paths.MoveDatabase(string(d), path, log, KeysSuffix)
}

// ResolveReadOnly is like Resolve, but does not move the file. It is for commands that only read the database.
func (d Database) ResolveReadOnly() (string, error) {
	path, err := paths.Resolve(string(d))
	if err != nil {
		return "", err
	}
	return paths.Locate(string(d), path)
}
