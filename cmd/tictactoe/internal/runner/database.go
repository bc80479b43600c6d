package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// temporaryName is the file name of a temporary database. Each such database has its own directory.
const temporaryName = "unfinished.db"

// A database is the file in which a run stores its games.
type database struct {
	path string
	// temporary is true if the run was first started without --db. The file then has its own directory, which is
	// removed once the run has finished.
	temporary bool
}

// chooseDatabase returns the database at path. If path is "", it returns a new temporary database in the user's data
// directory.
func chooseDatabase(path string) (database, error) {
	dir, err := paths.UserDataDir()
	dir = filepath.Join(dir, "tictactoe", "runs")
	if path != "" {
		temporary := filepath.Base(path) == temporaryName && filepath.Dir(filepath.Dir(path)) == dir
		return database{path: path, temporary: temporary}, nil
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		dir, err = os.MkdirTemp(dir, time.Now().Format(time.DateOnly)+"-")
	}
	if err != nil {
		return database{}, fmt.Errorf("cannot create a database for the run: %w; choose a file with --db", err)
	}
	return database{path: filepath.Join(dir, temporaryName), temporary: true}, nil
}

// removeIfTemporary deletes a temporary database, but keeps any other file that the user has put in its directory. It
// ignores errors, because they do not affect the result of the run.
func (db database) removeIfTemporary() {
	if !db.temporary {
		return
	}
	for _, suffix := range []string{"", "-wal", "-shm", ".lock", files.KeysSuffix} {
		_ = os.Remove(db.path + suffix)
	}
	_ = os.Remove(filepath.Dir(db.path))
}
