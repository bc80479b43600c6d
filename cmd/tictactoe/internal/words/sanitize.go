package words

import (
	"strings"

	"github.com/tictactoe/tictactoe/internal/names"
)

// Sanitize replaces control and other unsafe characters with '?', so that untrusted text is safe to print on one line
// of a terminal.
func Sanitize(text string) string {
	return strings.Map(func(c rune) rune {
		if names.Unsafe(c) {
			return '?'
		}
		return c
	}, text)
}
