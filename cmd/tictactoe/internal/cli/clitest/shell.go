// Package clitest runs command lines inside the test's own process.
package clitest

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// Version is the version that commands report.
const Version = "v0.0.0-test"

// A Shell runs commands for a user named ada. A command line is given as a format and its arguments, without the
// program's name, and is split into words as a POSIX shell would split it.
type Shell struct {
	t     *testing.T
	input string
}

// NewShell gives the test an empty working directory, configuration and environment. Those belong to the whole
// process, so the test cannot be parallel.
func NewShell(t *testing.T) Shell {
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TICTACTOE_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("USER", "ada")
	t.Setenv("LC_ALL", "C.UTF-8")
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	s := Shell{t: t}
	s.SwitchTo(s.NewDevice())
	return s
}

// A Device is a configuration directory, which holds the user's saved player keys.
type Device string

// NewDevice returns a device with no saved keys.
func (s Shell) NewDevice() Device { return Device(s.t.TempDir()) }

// SwitchTo makes later commands run on a device. Any running command must have signed in by then.
func (s Shell) SwitchTo(device Device) { s.t.Setenv("XDG_CONFIG_HOME", string(device)) }

// WithInput returns a shell whose commands read some text on standard input.
func (s Shell) WithInput(text string) Shell {
	s.input = text
	return s
}

// Run runs a command that must succeed.
func (s Shell) Run(format string, args ...any) *Command {
	s.t.Helper()
	return s.start(fmt.Sprintf(format, args...), strings.NewReader(s.input)).Wait(cli.ExitSuccess)
}

// Fail runs a command that must fail, and returns its standard error.
func (s Shell) Fail(format string, args ...any) *Output {
	s.t.Helper()
	return s.start(fmt.Sprintf(format, args...), strings.NewReader(s.input)).Wait(cli.ExitFailure).Stderr
}

// Misuse runs a command that must be rejected as a usage error, and returns its standard error.
func (s Shell) Misuse(format string, args ...any) *Output {
	s.t.Helper()
	c := s.start(fmt.Sprintf(format, args...), strings.NewReader(s.input)).Wait(cli.ExitUsage)
	c.Stdout.Equals("")
	return c.Stderr
}

// Start starts a command whose standard input stays open. It is interrupted when the test ends.
func (s Shell) Start(format string, args ...any) *Command {
	s.t.Helper()
	reader, writer, err := os.Pipe()
	must.NoError(s.t, err)
	s.t.Cleanup(func() {
		_ = writer.Close()
		_ = reader.Close()
	})
	c := s.start(fmt.Sprintf(format, args...), reader)
	c.stdin = writer
	return c
}

func (s Shell) start(line string, stdin io.Reader) *Command {
	s.t.Helper()
	commandLine := must.Do(cmdline.Split("tictactoe " + line))(s.t)
	ctx, interrupt := context.WithCancel(s.t.Context())
	c := &Command{t: s.t, line: line, interrupt: interrupt, ended: make(chan struct{})}
	c.Stdout, c.Stderr = &Output{command: c}, &Output{command: c}
	go func() {
		defer close(c.ended)
		c.status = cli.Run(ctx, stdio.Streams{In: stdin, Out: c.Stdout, Err: c.Stderr}, Version, commandLine)
	}()
	s.t.Cleanup(c.awaitEnd)
	return c
}

// WriteFile writes a file in the working directory.
func (s Shell) WriteFile(name, content string) {
	s.t.Helper()
	must.NoError(s.t, os.WriteFile(name, []byte(content), 0o600))
}

// ReadFile returns the contents of a file in the working directory.
func (s Shell) ReadFile(name string) string {
	s.t.Helper()
	return string(must.Do(os.ReadFile(name))(s.t))
}
