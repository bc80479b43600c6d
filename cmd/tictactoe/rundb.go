package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A runDB is the file in which a run keeps its games.
type runDB struct {
	path string
	// automatic says that no --db was given. The file then has a directory of its own, which is
	// removed once the run has finished.
	automatic bool
}

// chooseRunDB returns the database that --db names, or a new one in the user's data directory.
func chooseRunDB(flag string) (runDB, error) {
	if flag != "" {
		return runDB{path: flag}, nil
	}
	dir, err := paths.UserDataDir()
	if err == nil {
		dir = filepath.Join(dir, "tictactoe", "runs")
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		dir, err = os.MkdirTemp(dir, time.Now().Format(time.DateOnly)+"-")
	}
	if err != nil {
		return runDB{}, fmt.Errorf("cannot create a database for the run, so name one with --db: %w", err)
	}
	return runDB{path: filepath.Join(dir, "run.db"), automatic: true}, nil
}

// discard removes an automatic database, and leaves any other alone.
func (db runDB) discard() {
	if db.automatic {
		_ = os.RemoveAll(filepath.Dir(db.path)) // If this fails, the run has still succeeded.
	}
}

// resumeCommand returns the command line that resumes the run.
func (db runDB) resumeCommand() string {
	args := slices.Clone(os.Args[1:])
	if db.automatic {
		args = slices.Insert(args, slices.Index(args, "run")+1, "--db", db.path)
	}
	return words.Clean(remote.Command(args...))
}
