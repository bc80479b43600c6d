package clientbot

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/names"
)

// genericNames are the names of files and directories that do not tell one bot from another.
var genericNames = []string{
	"bot", "main", "__main__", "index", "client", "run", "start", "src", "bin", "build", "dist", "target", "release",
}

var extension = regexp.MustCompile(`\.\pL[\pL\pN]*$`)

// DefaultNames derives a player name for each program from the path of its script or executable. It uses the last part
// of the path that is not generic, such as "alice" for "python3 alice/bot.py". Programs that would get the same name
// use an earlier part of their paths, if those differ.
func DefaultNames(programs []*Program) []string {
	candidates := make([][]string, len(programs))
	for i, program := range programs {
		candidates[i] = program.candidateNames()
	}
	for dropSharedNames(candidates) {
	}
	chosen := make([]string, len(programs))
	for i := range chosen {
		chosen[i] = candidates[i][0]
	}
	return chosen
}

// dropSharedNames drops each program's first candidate if it is also the first of a program with other candidates. It
// leaves each program at least one, and reports whether it dropped any.
func dropSharedNames(candidates [][]string) (dropped bool) {
	before := slices.Clone(candidates)
	for i, mine := range before {
		clashes := func(other []string) bool { return other[0] == mine[0] && !slices.Equal(other, mine) }
		if len(mine) > 1 && slices.ContainsFunc(before, clashes) {
			candidates[i], dropped = mine[1:], true
		}
	}
	return dropped
}

// candidateNames returns at least one valid name for the program, the best first.
func (p *Program) candidateNames() []string {
	path := filepath.Clean(p.mainPath())
	parts := strings.Split(extension.ReplaceAllString(path, ""), string(filepath.Separator))
	var specific, generic []string
	for _, part := range slices.Backward(parts) {
		name, err := names.Parse(fmt.Sprintf("%.32s", part))
		switch {
		case err != nil, name == ".", name == "..":
		case slices.Contains(genericNames, strings.ToLower(name)):
			generic = append(generic, name)
		default:
			specific = append(specific, name)
		}
	}
	if len(specific) > 0 {
		return specific
	}
	return append(generic, "client")[:1]
}

// mainPath returns the path that identifies the program: an interpreter's script, or else the executable.
func (p *Program) mainPath() string {
	executable := p.Command[0]
	if mayBeInterpreter := filepath.Base(executable) == executable; mayBeInterpreter {
		if i := slices.IndexFunc(p.Command[1:], isPath); i >= 0 {
			return p.Command[1+i]
		}
	}
	return executable
}

// isPath reports whether an argument names a file or looks as if it should, so that a missing script has a name too.
func isPath(arg string) bool {
	if _, err := os.Stat(arg); err == nil {
		return true
	}
	if strings.HasPrefix(arg, "-") || strings.Contains(arg, " ") {
		return false
	}
	return strings.Contains(arg, "/") || extension.MatchString(arg)
}
