package clitest

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// An Output holds the text that a command has written to one stream. A failed check ends the test.
type Output struct {
	command *Command

	mu   sync.Mutex
	text strings.Builder
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Equals checks the whole output.
func (o *Output) Equals(want string) {
	o.command.t.Helper()
	must.Equal(o.command.t, "the output of "+o.command.line, o.String(), want)
}

// Contains checks that each part is in the output.
func (o *Output) Contains(parts ...string) *Output {
	o.command.t.Helper()
	for _, part := range parts {
		if !strings.Contains(o.String(), part) {
			o.command.fail("did not print %q on the expected stream", part)
		}
	}
	return o
}

// Lacks checks that nothing in the output matches a regular expression.
func (o *Output) Lacks(pattern string) *Output {
	o.command.t.Helper()
	if match := o.find(pattern); match != nil {
		o.command.fail("unexpectedly printed %q", match[0])
	}
	return o
}

// Match waits until the output matches a regular expression, in which ^ and $ match at each line. It returns the
// last group, or the whole match if there is none.
func (o *Output) Match(pattern string) string {
	o.command.t.Helper()
	wait.Poll(wait.Timeout, func() bool { return o.command.hasEnded() || o.find(pattern) != nil })
	match := o.find(pattern)
	if match == nil {
		o.command.fail("printed nothing that matches %q on the expected stream", pattern)
	}
	return match[len(match)-1]
}

func (o *Output) find(pattern string) []string {
	return regexp.MustCompile("(?m)" + pattern).FindStringSubmatch(o.String())
}
