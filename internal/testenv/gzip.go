package testenv

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// ReadGzip returns the uncompressed contents of a file.
func ReadGzip(t testing.TB, path string) string {
	t.Helper()
	reader := must.Do(gzip.NewReader(bytes.NewReader(must.Do(os.ReadFile(path))(t))))(t)
	return string(must.Do(io.ReadAll(reader))(t))
}
