// Package names validates, normalizes and compares the names of players and tournaments.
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

// These are the maximum lengths, in Unicode code points, of a player's name, a tournament's title, and the external ID
// of an entry on a roster.
const (
	maxName       = 32
	maxTitle      = 64
	maxExternalID = 128
)

// ErrInvalid is wrapped by every error that Parse and ParseTitle return.
var ErrInvalid = errors.New("not a valid name")

// Normalize trims surrounding white space and converts name to Unicode NFC, so that the result does not
// depend on how a keyboard composes accents.
func Normalize(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }

// Parse validates a player's name and returns it in the normalized form that is stored. Errors wrap [ErrInvalid].
func Parse(text string) (string, error) { return parse(text, maxName) }

// ParseTitle is like Parse, but for the name of a tournament, which may be longer.
func ParseTitle(text string) (string, error) { return parse(text, maxTitle) }

// ParseExternalID validates the ID that another system uses for a person on a roster, and trims surrounding white
// space. The ID may be empty. It is not normalized, because the other system compares it exactly.
func ParseExternalID(text string) (string, error) {
	id := strings.TrimSpace(text)
	if n := utf8.RuneCountInString(id); n > maxExternalID {
		return "", fmt.Errorf("its external ID must have at most %d characters, not %d", maxExternalID, n)
	}
	if strings.ContainsFunc(id, Unsafe) {
		return "", errors.New("its external ID contains a control or text-direction character")
	}
	return id, nil
}

func parse(text string, maxLength int) (string, error) {
	if !utf8.ValidString(text) {
		const advice = "check the encoding of the terminal or file that it came from"
		return "", fmt.Errorf("%w: it is not in UTF-8; %s", ErrInvalid, advice)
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

// Unsafe reports whether c is a control character, a text-direction character, or a line or paragraph separator.
// A terminal or a line-oriented program might interpret such a character instead of displaying it.
func Unsafe(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Visible reports whether c is visible on its own. Spaces and combining accents, for example, are not.
func Visible(c rune) bool {
	const blankBraille, blankNote = '\u2800', '\U0001D159' // These are blank, but Unicode classifies them as symbols.
	return c != blankBraille && c != blankNote && !unicode.In(c,
		unicode.White_Space, unicode.Cc, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// Fold returns a search key for name. It folds case and removes accents, spaces and other invisible characters.
func Fold(name string) string {
	return strings.Map(func(c rune) rune {
		if !Visible(c) {
			return -1
		}
		return c
	}, cases.Fold().String(norm.NFKD.String(name)))
}

// ComparisonKey returns a key for detecting names that could be mistaken for each other: such names have the same key.
// It folds case, removes invisible characters and collapses white space. Unlike Fold, it keeps accents and
// the spaces between words.
func ComparisonKey(name string) string {
	shown := strings.Map(func(c rune) rune {
		isAccent := unicode.Is(unicode.M, c) &&
			!unicode.In(c, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if Visible(c) || isAccent || unicode.IsSpace(c) {
			return c
		}
		return -1
	}, cases.Fold().String(norm.NFKD.String(name)))
	return strings.Join(strings.Fields(shown), " ")
}
