package words

import (
	"strings"
	"unicode"
)

// Unsafe reports whether a terminal might act on c rather than show it.
func Unsafe(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clean makes text from elsewhere safe to show on one line of a terminal.
func Clean(text string) string {
	return strings.Map(func(c rune) rune {
		if Unsafe(c) {
			return '?'
		}
		return c
	}, text)
}
