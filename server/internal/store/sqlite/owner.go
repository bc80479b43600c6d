package sqlite

import (
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// giveToOwnerOf gives files to the owner of a database, or of its directory if it is missing, so that
// the server can still open them after root has created them. Other users' files stay their own.
func giveToOwnerOf(database string, files ...string) error {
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
