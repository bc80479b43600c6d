// Package names has the rules for what players call themselves.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// These are the most characters in a player's name, and in a title.
const (
	maxName  = 32
	maxTitle = 64
)

// ErrInvalid refuses a name.
var ErrInvalid = errors.New("not a valid name")

// Normalize returns the one spelling of a name, however a keyboard has composed its accents.
func Normalize(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// Parse returns a name as it is to be stored, or ErrInvalid.
func Parse(text string) (string, error) { return parse(text, maxName) }

// ParseTitle is Parse for the name of a tournament, which may be longer.
func ParseTitle(text string) (string, error) { return parse(text, maxTitle) }

func parse(text string, maxLength int) (string, error) {
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("%w: it is not in UTF-8; check the encoding of the terminal or file that it came from", ErrInvalid)
	}
	name := Normalize(text)
	if n := utf8.RuneCountInString(name); n < 1 || n > maxLength {
		return "", fmt.Errorf("%w: it must have 1 to %d characters, not %d", ErrInvalid, maxLength, n)
	}
	for _, c := range name {
		if Unsafe(c) {
			return "", fmt.Errorf("%w: it contains %U, which is a control or text-direction character", ErrInvalid, c)
		}
	}
	if !strings.ContainsFunc(name, Visible) {
		return "", fmt.Errorf("%w: it has no visible characters", ErrInvalid)
	}
	return name, nil
}

// Unsafe reports whether a terminal or a reader of lines might act on c rather than show it.
func Unsafe(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Visible reports whether a character shows on its own, as a space or an accent does not.
func Visible(c rune) bool {
	const blankBraille, blankNote = '\u2800', '\U0001D159' // Unicode counts these as symbols.
	return c != blankBraille && c != blankNote &&
		!unicode.In(c, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// Fold returns what is left of a name without its case, its accents and all that
// is not visible. It is for searching.
func Fold(name string) string {
	return strings.Map(func(c rune) rune {
		if !Visible(c) {
			return -1
		}
		return c
	}, cases.Fold().String(norm.NFKD.String(name)))
}

// Look returns what is left of a name without its case and its invisible marks. Two
// names with the same look could be taken for each other. Accents and spaces tell names apart.
func Look(name string) string {
	shown := strings.Map(func(c rune) rune {
		isAccent := unicode.Is(unicode.M, c) && !unicode.In(c, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if Visible(c) || isAccent || unicode.IsSpace(c) {
			return c
		}
		return -1
	}, cases.Fold().String(norm.NFKD.String(name)))
	return strings.Join(strings.Fields(shown), " ")
}
