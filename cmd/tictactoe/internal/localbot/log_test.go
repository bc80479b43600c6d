package localbot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestLogAppendsPlainText(t *testing.T) {
	o := &Options{LogDir: filepath.Join(t.TempDir(), "new", "logs")}
	for _, line := range []string{"first run", "\x1b[2J\u009b\x9b"} {
		must.NoError(t, o.OpenLog(func(warning string) { t.Error(warning) }))
		o.tracer("a #1")("game", "<", line)
	}
	var entries []string
	for line := range strings.Lines(string(must.Do(os.ReadFile(filepath.Join(o.LogDir, "game.log")))(t))) {
		_, entry, _ := strings.Cut(line, " ")
		entries = append(entries, entry)
	}
	must.Equal(t, "the entries", entries, []string{"a #1 < first run\n", "a #1 < ?[2J?\ufffd\n"})
}

func TestLogWarnsOnceOfFailedWrites(t *testing.T) {
	o := &Options{LogDir: filepath.Join(t.TempDir(), "logs")}
	warnings := 0
	must.NoError(t, o.OpenLog(func(string) { warnings++ }))
	must.NoError(t, os.RemoveAll(o.LogDir))
	o.tracer("a")("one", ">", "BEGIN")
	o.tracer("b")("two", ">", "BEGIN")
	must.Equal(t, "warnings", warnings, 1)
}

func TestNoTracerWithoutTraceOrLog(t *testing.T) {
	must.Equal(t, "the tracer is nil", new(Options).tracer("a") == nil, true)
}
