package remote

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Command returns what to type on this machine to run this program with some arguments.
func Command(args ...string) string { return shellLine(append([]string{program()}, args...)...) }

func program() string {
	self, _ := os.Stat(os.Args[0])
	if path, err := exec.LookPath("tictactoe"); err == nil {
		if installed, _ := os.Stat(path); self == nil || os.SameFile(self, installed) {
			return "tictactoe"
		}
	}
	// What "go run" has built is gone when it ends.
	if strings.Contains(os.Args[0], "go-build") && filepath.IsAbs(os.Args[0]) {
		return "tictactoe"
	}
	return os.Args[0]
}

var harmless = regexp.MustCompile(`^[\pL\pN_./:@+-][\pL\pN_./:@+\\-]*$`)

// shellLine joins words so that a shell reads them back as they are.
func shellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		if !harmless.MatchString(w) || i > 0 && strings.Contains(w, `\`) {
			w = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		}
		quoted[i] = w
	}
	return strings.Join(quoted, " ")
}
