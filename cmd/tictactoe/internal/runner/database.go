package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// automaticName is the name of each automatic database, in its own directory.
const automaticName = "unfinished.db"

// A database is the file in which a run stores its games.
type database struct {
	path string
	// automatic means that the run was first started without --db. The file then has its own directory, which is
	// removed once the run has finished.
	automatic bool
}

// chooseDatabase returns the database at a path, or for "" a new one in the user's data directory.
func chooseDatabase(path string) (database, error) {
	dir, err := paths.UserDataDir()
	dir = filepath.Join(dir, "tictactoe", "runs")
	if path != "" {
		automatic := filepath.Base(path) == automaticName && filepath.Dir(filepath.Dir(path)) == dir
		return database{path: path, automatic: automatic}, nil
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
	return database{path: filepath.Join(dir, automaticName), automatic: true}, nil
}

// removeIfAutomatic leaves any other file that the user has put in the database's directory. It ignores errors,
// because the run has succeeded all the same.
func (db database) removeIfAutomatic() {
	if !db.automatic {
		return
	}
	for _, suffix := range []string{"", "-wal", "-shm", ".lock", files.KeysSuffix} {
		_ = os.Remove(db.path + suffix)
	}
	_ = os.Remove(filepath.Dir(db.path))
}
