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

// automaticName is that of each automatic database, in its own directory.
const automaticName = "unfinished.db"

// A runDB is the file in which a run keeps its games.
type runDB struct {
	path string
	// automatic says that the run was first started without --db. The file then has a directory of
	// its own, which is removed once the run has finished.
	automatic bool
}

// chooseRunDB returns the database that --db names, or a new one in the user's data directory.
func chooseRunDB(flag string) (runDB, error) {
	dir, err := paths.UserDataDir()
	dir = filepath.Join(dir, "tictactoe", "runs")
	if flag != "" {
		automatic := filepath.Base(flag) == automaticName && filepath.Dir(filepath.Dir(flag)) == dir
		return runDB{path: flag, automatic: automatic}, nil
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		dir, err = os.MkdirTemp(dir, time.Now().Format(time.DateOnly)+"-")
	}
	if err != nil {
		return runDB{}, fmt.Errorf("cannot create a database for the run, so name one with --db: %w", err)
	}
	return runDB{path: filepath.Join(dir, automaticName), automatic: true}, nil
}

// discard removes an automatic database, and leaves any other alone.
func (db runDB) discard() {
	if db.automatic {
		// If this fails, the run has still succeeded. Any other file that the user has put there stays.
		for _, suffix := range []string{"", "-wal", "-shm", ".lock", keysSuffix} {
			_ = os.Remove(db.path + suffix)
		}
		_ = os.Remove(filepath.Dir(db.path))
	}
}

// resumeCommand returns the command line that resumes the run. HasFlag says that it gives --db already.
func (db runDB) resumeCommand(hasFlag bool) string {
	args := slices.Clone(os.Args[1:])
	if !hasFlag {
		args = slices.Insert(args, slices.Index(args, "run")+1, "--db", db.path)
	}
	return words.Clean(remote.Command(args...))
}
