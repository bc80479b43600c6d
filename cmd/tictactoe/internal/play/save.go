package play

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

// Save implements Game. The first call creates a file in the working directory, and later calls overwrite that file.
func (g *Offline) Save() (string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	content, err := record.JSONL.Encode([]record.Game{record.FromSnapshot(g.match.Snapshot)}, notation.Default)
	if err == nil && g.file == "" {
		g.file, err = createUniqueFile("tictactoe-" + time.Now().Format(time.DateOnly))
	}
	if err == nil {
		err = atomicfile.Write(g.file, content, 0o666)
	}
	if err != nil {
		return "", fmt.Errorf("cannot save the game: %w", err)
	}
	return g.file, nil
}

// createUniqueFile creates an empty file named STEM-N.jsonl with the lowest unused N, and returns its name.
func createUniqueFile(stem string) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d.%s", stem, n, record.JSONL)
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return name, f.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}
