// Package cmdline formats command lines for users to paste into a shell, and splits command lines into words.
package cmdline

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/shell"
)

// Self returns the command line that runs this program on this machine with the given arguments.
func Self(args ...string) string { return Join(append([]string{program()}, args...)...) }

func program() string {
	self, _ := os.Stat(os.Args[0])
	if path, err := exec.LookPath("tictactoe"); err == nil {
		if installed, _ := os.Stat(path); self == nil || os.SameFile(self, installed) {
			return "tictactoe"
		}
	}
	// "go run" deletes its executable on exit, so that path would not work in a later command.
	if strings.Contains(os.Args[0], "go-build") && filepath.IsAbs(os.Args[0]) {
		return "tictactoe"
	}
	return os.Args[0]
}

var needsNoQuotes = regexp.MustCompile(`^[\pL\pN_./:@+-][\pL\pN_./:@+\\-]*$`)

// Join quotes and joins words so that a shell reads them back unchanged.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		if !needsNoQuotes.MatchString(w) || i > 0 && strings.Contains(w, `\`) {
			w = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		}
		quoted[i] = w
	}
	return strings.Join(quoted, " ")
}

// Split splits a command into words as a POSIX shell does. On Windows, a backslash is a path separator
// instead of an escape character.
func Split(command string) ([]string, error) {
	return shell.Fields(filepath.ToSlash(command), nil)
}
