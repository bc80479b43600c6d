package clitest

import (
	"context"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A Command is a command line that is running or has ended.
type Command struct {
	Stdout, Stderr *Output

	t         *testing.T
	line      string
	stdin     io.Writer
	interrupt context.CancelFunc
	// status is set before ended is closed.
	status int
	ended  chan struct{}
}

// Type sends a line to a command that Shell.Start has started.
func (c *Command) Type(line string) {
	c.t.Helper()
	must.Do(fmt.Fprintln(c.stdin, line))(c.t)
}

// Interrupt cancels the command's context, as Ctrl-C would.
func (c *Command) Interrupt() *Command {
	c.interrupt()
	return c
}

// Wait waits for the command to end, and checks its exit status.
func (c *Command) Wait(status int) *Command {
	c.t.Helper()
	c.awaitEnd()
	if c.status != status {
		c.fail("ended with status %d, want %d", c.status, status)
	}
	return c
}

func (c *Command) awaitEnd() {
	c.t.Helper()
	select {
	case <-c.ended:
	case <-time.After(wait.Timeout):
		c.fail("did not end")
	}
}

func (c *Command) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *Command) fail(format string, args ...any) {
	c.t.Helper()
	c.t.Fatalf("%q %s\nstandard output:\n%s\nstandard error:\n%s",
		c.line, fmt.Sprintf(format, args...), c.Stdout, c.Stderr)
}
