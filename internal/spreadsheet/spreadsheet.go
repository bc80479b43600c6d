// Package spreadsheet makes CSV files safe to open in a spreadsheet. The web page does the same in
// web/src/tournament/csv.ts.
package spreadsheet

import (
	"regexp"
	"strings"
	"unicode"
)

// BOM is the byte order mark. Without it, Excel reads a UTF-8 file in the system's legacy encoding.
const BOM = "\ufeff"

// NeedsBOM reports whether a CSV file that contains text should start with a BOM. A file that is all ASCII reads the
// same in every encoding, so it gets none.
func NeedsBOM(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII })
}

// formulaStart is a pattern for the text with which a formula starts.
const formulaStart = `[\s\pZ"]*[-=+@]`

var (
	// formulaAfterSemicolon matches the start of a formula in a spreadsheet that splits fields at semicolons.
	formulaAfterSemicolon = regexp.MustCompile(`;(` + formulaStart + `)`)
	escapedAfterSemicolon = regexp.MustCompile(`;'(` + formulaStart + `)`)
	startOfText           = regexp.MustCompile(`^\pL`)
	startOfID             = regexp.MustCompile(`^[\pL\pN#_]`)
)

// EscapeText inserts an apostrophe before any text that a spreadsheet might interpret as a formula, a number or a date.
func EscapeText(text string) string { return escape(text, startOfText) }

// EscapeID is like EscapeText, but it guards only against formulas. An ID such as 00417 stays as it is, so that it
// still matches the same ID in another file.
func EscapeID(id string) string { return escape(id, startOfID) }

func escape(field string, safeStart *regexp.Regexp) string {
	field = formulaAfterSemicolon.ReplaceAllString(field, ";'$1")
	if field == "" || safeStart.MatchString(field) {
		return field
	}
	return "'" + field
}

// Unescape reverses EscapeText and EscapeID.
func Unescape(field string) string {
	return escapedAfterSemicolon.ReplaceAllString(strings.TrimPrefix(field, "'"), ";$1")
}
