package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Shorten returns name in its normalized form, reduced to the maximum length of a player's name. It keeps the first and
// the last word or, in a name of the form "Surname, Given name", the first word on each side of the comma. The other
// words become initials, and are dropped if that is not enough. The two words are cut only as a last resort.
func Shorten(name string) string {
	name = Normalize(name)
	if utf8.RuneCountInString(name) <= maxName {
		return name
	}
	n := splitName(name)
	for _, reduce := range []func(string) string{initial, func(string) string { return "" }} {
		for _, i := range n.minorWords() {
			if !n.fits() {
				n.words[i] = reduce(n.words[i])
			}
		}
	}
	for !n.fits() {
		longer := 0
		if utf8.RuneCountInString(n.words[n.kept]) > utf8.RuneCountInString(n.words[0]) {
			longer = n.kept
		}
		n.words[longer] = dropLastLetter(n.words[longer])
	}
	return n.String()
}

// A longName is a name that is being shortened.
type longName struct {
	// words has an empty string in place of each word that was dropped.
	words []string
	// kept is the index of the word that is kept besides the first.
	kept int
	// surnameFirst reports whether a comma precedes that word.
	surnameFirst bool
}

func splitName(name string) longName {
	before, after, _ := strings.Cut(name, ",")
	if surname, given := strings.Fields(before), strings.Fields(after); len(surname) > 0 && len(given) > 0 {
		return longName{words: slices.Concat(surname, given), kept: len(surname), surnameFirst: true}
	}
	words := strings.Fields(name)
	return longName{words: words, kept: len(words) - 1}
}

// minorWords returns the indexes of the words that can be reduced. Middle names come before parts of the surname.
func (n longName) minorWords() (indexes []int) {
	for i := 1; i < len(n.words); i++ {
		if i != n.kept {
			indexes = append(indexes, i)
		}
	}
	if n.surnameFirst {
		slices.Reverse(indexes)
	}
	return indexes
}

func (n longName) fits() bool { return utf8.RuneCountInString(n.String()) <= maxName }

func (n longName) String() string {
	join := func(words []string) string { return strings.Join(strings.Fields(strings.Join(words, " ")), " ") }
	if n.surnameFirst {
		return join(n.words[:n.kept]) + ", " + join(n.words[n.kept:])
	}
	return join(n.words)
}

// initial returns a word's first letter and a period. It returns "" for a word such as "de" or "(Bo)", which has no
// useful initial.
func initial(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if !unicode.IsLetter(first) || unicode.IsLower(first) {
		return ""
	}
	rest := strings.TrimLeftFunc(word[size:], unicode.IsMark)
	if rest == "" {
		return word
	}
	return strings.TrimSuffix(word, rest) + "."
}

// dropLastLetter removes a word's last letter together with its accents.
func dropLastLetter(word string) string {
	word = strings.TrimRightFunc(word, unicode.IsMark)
	_, size := utf8.DecodeLastRuneInString(word)
	return word[:len(word)-size]
}
