package cmdline

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestJoinQuotesForShell(t *testing.T) {
	words := []string{"bin/tictactoe", "host:1/id", "名前", "it's $HOME; x", ""}
	line := Join(words...)
	must.Equal(t, "the line", line, `bin/tictactoe host:1/id 名前 'it'\''s $HOME; x' ''`)
	must.Equal(t, "the words that a shell reads", must.Do(Split(line))(t), words)
}
