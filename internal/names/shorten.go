package names

import (
	"strings"
	"unicode"
)

// Shorten returns name in its normalized form, cut to the maximum length of a player's name. It cuts between two words,
// unless that would leave less than half of the maximum.
func Shorten(name string) string {
	runes := []rune(Normalize(name))
	if len(runes) <= maxName {
		return string(runes)
	}
	for end := maxName; end >= maxName/2; end-- {
		if unicode.IsSpace(runes[end]) {
			return strings.TrimRight(string(runes[:end]), " ,")
		}
	}
	end := maxName
	for end > 1 && unicode.Is(unicode.M, runes[end]) { // Keep a letter together with its accents.
		end--
	}
	return string(runes[:end])
}
