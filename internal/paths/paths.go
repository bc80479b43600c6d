// Package paths reads the paths that people type, paste and set in variables, and finds their data directory.
package paths

import (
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

// Resolve returns the file that a path is meant to name: trimmed, and with the home
// directory for a ~ that no shell has expanded.
func Resolve(given string) (string, error) {
	path := Trim(given)
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		return filepath.Join(home, rest), nil
	}
	return path, nil
}

// FromXDG returns the folder that one of the XDG variables names, or "" if it is unset
// or relative, which their specification says to ignore.
func FromXDG(variable string) string {
	if folder := Trim(os.Getenv(variable)); filepath.IsAbs(folder) {
		return folder
	}
	return ""
}
