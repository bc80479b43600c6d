package names_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestShorten(t *testing.T) {
	for name, want := range map[string]string{
		strings.Repeat("e\u0301", 32):                 strings.Repeat("é", 32),
		"Anna Katharina Elisabeth von der Heide":      "Anna Katharina Elisabeth von der",
		"Vanderbilt-Featherstonehaugh, Maximilian":    "Vanderbilt-Featherstonehaugh",
		"Jo " + strings.Repeat("x", 40):               "Jo " + strings.Repeat("x", 29),
		strings.Repeat("x", 31) + "q\u0301\u0302 end": strings.Repeat("x", 31),
	} {
		must.Equal(t, "the short form of "+name, names.Shorten(name), want)
	}
}
