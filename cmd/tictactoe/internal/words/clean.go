package words

import (
	"strings"

	"github.com/tictactoe/tictactoe/internal/names"
)

// Clean makes text from elsewhere safe to show on one line of a terminal.
func Clean(text string) string {
	return strings.Map(func(c rune) rune {
		if names.Unsafe(c) {
			return '?'
		}
		return c
	}, text)
}
