package identity

import (
	"os"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestTokensOfAllNormalizationFormsAreMerged(t *testing.T) {
	const composed, decomposed = "Ren\u00e9", "Rene\u0301"
	for typed, want := range map[string][]string{
		composed:   {"both", "composed", "decomposed"},
		decomposed: {"both", "decomposed", "composed"},
	} {
		t.Setenv("XDG_CONFIG_HOME", t.TempDir())
		u := &User{}
		route, dir := dial.Route{Address: "localhost:1"}, must.Do(u.configDir("tokens"))(t)
		for name, token := range map[string]string{composed: "composed", decomposed: "decomposed"} {
			file := fileFor(dir, "localhost:1\n"+name)
			must.NoError(t, file.add("both"))
			must.NoError(t, file.add(token))
		}
		for _, name := range []string{typed, composed, decomposed} {
			tokens := must.Do(must.Do(u.openKeyring(route, name))(t).tokens())(t)
			must.Equal(t, "the tokens", tokens, want)
		}
		must.Equal(t, "the number of files", len(must.Do(os.ReadDir(dir))(t)), 1)
	}
}

func TestMergePrefersFirstKeyring(t *testing.T) {
	for _, tt := range []struct{ first, second, want string }{
		{"a", "b a", "a b"},
		{"a b", "1 2 3 4 5 6 7 8", "7 8 a b 1 2 3 4 5 6"},
	} {
		got := merge(strings.Fields(tt.first), strings.Fields(tt.second))
		must.Equal(t, "the lines", got, strings.Fields(tt.want))
	}
}
