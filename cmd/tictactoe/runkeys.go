package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/match"
)

const keysSuffix = ".keys"

// runTerms are all that must stay the same for a run to be resumed. Their hash is stored, so
// a field that is added must be left out of the JSON while it is zero.
type runTerms struct {
	Names []string `json:"names"`
	// Programs has the command of each entrant, or its level.
	Programs []string        `json:"programs"`
	Rules    match.Rules     `json:"rules"`
	Swiss    bool            `json:"swiss,omitempty"`
	Games    int             `json:"games"`
	Rounds   int             `json:"rounds,omitempty"`
	Openings [][]engine.Cell `json:"openings,omitempty"`
	MoveTime time.Duration   `json:"move_time_ns,omitempty"`
}

func (t runTerms) hash() string {
	described, _ := json.Marshal(t) // They are only names and numbers.
	return fmt.Sprintf("%x", sha256.Sum256(described))
}

// runKeys are the players of a run. A server keeps only the hashes of tokens, so these are kept in a file beside its own.
type runKeys struct {
	// Terms is the hash of the run's terms.
	Terms  string   `json:"terms"`
	Tokens []string `json:"tokens"`
	// Output is the absolute path of the run's latest --output, which it may replace when it is resumed.
	Output string `json:"output,omitempty"`

	file string
}

// readRunKeys returns the keys of the run in a database, or none for a new run. It refuses a run on other terms.
func readRunKeys(db string, terms runTerms) (*runKeys, error) {
	fresh := &runKeys{Terms: terms.hash(), file: db + keysSuffix}
	if _, err := os.Stat(db); errors.Is(err, fs.ErrNotExist) {
		return fresh, fresh.save() // So a database of ours is never without its keys.
	}
	kept := &runKeys{file: fresh.file}
	content, err := os.ReadFile(kept.file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is there, but not %s, which a run keeps beside it: give another --db", db, kept.file)
	case err != nil:
		return nil, err
	case json.Unmarshal(content, kept) != nil:
		return nil, fmt.Errorf("%s is damaged, so the run cannot be resumed", kept.file)
	case kept.Terms != fresh.Terms:
		return nil, fmt.Errorf("%s holds a run with other programs, rules, openings, --games or --move-time: give the same command as before, or another --db", db)
	default:
		return kept, nil
	}
}

// save replaces the file durably and whole.
func (k *runKeys) save() error {
	content, _ := json.Marshal(k)
	return atomicfile.Write(k.file, append(content, '\n'), 0o600)
}
