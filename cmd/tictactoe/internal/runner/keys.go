package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// A keyFile holds the player keys of a run. It is stored next to the database, which has only their hashes.
type keyFile struct {
	// Terms is the hash of the settings that must not change when the run is resumed. See the type terms.
	Terms  string   `json:"terms"`
	Tokens []string `json:"tokens"`
	// Output is the absolute path of the run's latest --output. A resumed run is allowed to replace that file.
	Output string `json:"output,omitempty"`

	path string
}

// readOrCreateKeys returns the key file of the run in a database. If the database does not exist, it creates a key file
// with no keys. It fails if the saved run has different terms.
func readOrCreateKeys(db string, wanted terms) (*keyFile, error) {
	path := db + files.KeysSuffix
	if _, err := os.Stat(db); errors.Is(err, fs.ErrNotExist) {
		empty := &keyFile{Terms: wanted.hash(), path: path}
		return empty, empty.save() // Save it now, so that a run's database never exists without a key file.
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s exists, but its key file %s is missing: use another --db", db, path)
	} else if err != nil {
		return nil, err
	}
	saved := &keyFile{path: path}
	if err := json.Unmarshal(content, saved); err != nil {
		return nil, fmt.Errorf("%s is damaged, so the run cannot be resumed", path)
	}
	if saved.Terms != wanted.hash() {
		return nil, fmt.Errorf("%s contains a run with different programs, rules, openings, --games or --move-time: "+
			"repeat the original command, or use another --db", db)
	}
	return saved, nil
}

// save replaces the file atomically and durably.
func (k *keyFile) save() error {
	content, _ := json.Marshal(k) // Strings always encode.
	return atomicfile.Write(k.path, append(content, '\n'), 0o600)
}
