package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// A keyFile holds the player keys of a run. It is stored next to the database, which has only their hashes.
type keyFile struct {
	// Terms is the hash of the settings that must not change when the run is resumed. See the type terms.
	Terms string `json:"terms"`
	// Tokens has one key for each contestant, followed by the organizer's. It is empty until all have signed up.
	Tokens []string `json:"tokens"`
	// Seed is the seed of the run's random openings.
	Seed uint64 `json:"seed,omitempty"`
	// Command is the command line that last started or resumed the run. It is shown if another one does not match.
	Command string `json:"command,omitempty"`
	// Output is the absolute path of the run's latest --output. A resumed run is allowed to replace that file.
	Output string `json:"output,omitempty"`

	path string
}

// readKeys returns the key file of the run in a database, or nil if the database does not exist.
func readKeys(db string) (*keyFile, error) {
	if _, err := os.Stat(db); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	keys := &keyFile{path: db + files.KeysSuffix}
	content, err := os.ReadFile(keys.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s exists, but its key file %s is missing: use another --db", db, keys.path)
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(content, keys); err != nil {
		return nil, fmt.Errorf("%s is damaged, so the run cannot be resumed", keys.path)
	}
	return keys, nil
}

// createKeys creates the key file of a new run. It comes first, so that a run's database never exists without one.
func (r *run) createKeys() error {
	r.keys = &keyFile{Terms: r.terms().hash(), Command: r.resumeCommand(), path: r.db.path + files.KeysSuffix}
	if r.Openings.Kind == openings.Random {
		r.keys.Seed = r.Openings.Seed
	}
	return r.keys.save()
}

// save replaces the file atomically and durably.
func (k *keyFile) save() error {
	content, _ := json.Marshal(k) // Strings and numbers always encode.
	return atomicfile.Write(k.path, append(content, '\n'), 0o600)
}
