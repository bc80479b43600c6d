// Package paths cleans up the paths that users type, paste or set in environment variables, and locates
// the user's data directory.
package paths

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Trim removes characters that often surround a value by accident: white space (such as the carriage
// return from a file saved on Windows), a byte order mark, and a pair of matching quotes.
func Trim(value string) string {
	value = strings.TrimFunc(value, func(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' })
	if n := len(value); n >= 2 && value[0] == value[n-1] && strings.ContainsRune(`"'`, rune(value[0])) {
		return value[1 : n-1]
	}
	return value
}

// Resolve returns the path that the user intended. It applies Trim, and replaces a leading ~ that the shell
// did not expand with the home directory.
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

// FromXDG returns the directory in the named XDG environment variable. It returns "" if the variable is unset
// or holds a relative path, which the XDG Base Directory Specification says to ignore.
func FromXDG(variable string) string {
	if dir := Trim(os.Getenv(variable)); filepath.IsAbs(dir) {
		return dir
	}
	return ""
}
