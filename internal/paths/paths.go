// Package paths reads the paths that people type, paste and set in variables, and finds their data directory.
package paths

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Trim drops what often comes along with a value: white space, such as the
// carriage return of a file saved on Windows, a byte-order mark, and a pair of quotes.
func Trim(value string) string {
	value = strings.TrimFunc(value, func(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' })
	if n := len(value); n >= 2 && value[0] == value[n-1] && strings.ContainsRune(`"'`, rune(value[0])) {
		return value[1 : n-1]
	}
	return value
}

// Meant returns the file that a path is meant to name: trimmed, and with the home
// folder for a ~ that no shell has expanded.
func Meant(given string) (string, error) {
	path := Trim(given)
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = filepath.Join(home, rest)
	}
	return Prefer(path, given)
}

// Prefer returns the path that is meant, unless only a literal reading of it names a
// file. That may hold someone's data, as format 1 was kept wherever a path led.
func Prefer(meant, literal string) (string, error) {
	literalFile, err := os.Stat(literal)
	if err != nil {
		return meant, nil
	}
	if meantFile, err := os.Stat(meant); err == nil && !os.SameFile(literalFile, meantFile) {
		return "", fmt.Errorf("there are files at both %q and %q: move one of them away", meant, literal)
	}
	return literal, nil
}

// FromXDG returns the folder that one of the XDG variables names, or "" if it is unset
// or relative, which their specification says to ignore.
func FromXDG(variable string) string {
	if folder := Trim(os.Getenv(variable)); filepath.IsAbs(folder) {
		return folder
	}
	return ""
}
