// Package clientbot runs a client: a program that plays through the server's own API. The program finds its server and
// its player in two environment variables.
package clientbot

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// A Program describes how to run a client.
type Program struct {
	// Command holds the name of the executable and its arguments.
	Command []string
}

// executable returns the absolute path of the executable. A relative path starts at the current directory, even if the
// client runs in another one.
func (p *Program) executable() (string, error) {
	file, err := paths.Resolve(p.Command[0])
	if err != nil {
		return "", err
	}
	if file, err = exec.LookPath(file); err != nil {
		return "", err
	}
	return filepath.Abs(file)
}

// environment returns the variables of a client. It drops every inherited TICTACTOE_ variable, because those configure
// the user's own commands: they could send the client to another server, or give it the user's secrets.
func environment(inherited []string, server, token string) []string {
	kept := slices.DeleteFunc(slices.Clone(inherited), func(variable string) bool {
		return strings.HasPrefix(strings.ToUpper(variable), "TICTACTOE_")
	})
	// Python buffers its output to a pipe, so its last lines would otherwise be lost when it is killed.
	return append(kept, "PYTHONUNBUFFERED=1", "TICTACTOE_SERVER="+server, "TICTACTOE_TOKEN="+token)
}
