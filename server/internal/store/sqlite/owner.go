package sqlite

import (
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// chownToOwnerOf gives files the same owner as the database, or as its directory if the database does not exist.
// This lets the server open files that root has created. It does nothing unless the process runs as root.
func chownToOwnerOf(database string, files ...string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	owner, err := os.Stat(database)
	if err != nil {
		if owner, err = os.Stat(filepath.Dir(database)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := atomicfile.CopyOwner(file, owner); err != nil {
			return err
		}
	}
	return nil
}
