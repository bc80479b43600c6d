package remote

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

func someoneIsTyping() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// Confirm asks a question, and reports whether the next line of input says yes.
func Confirm(ctx context.Context, question string) bool {
	fmt.Fprint(os.Stderr, question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		var answer string
		_, _ = fmt.Scanln(&answer) // No answer is no.
		answers <- strings.ToLower(bareToken(answer))
	}()
	select {
	case answer := <-answers:
		if !someoneIsTyping() {
			fmt.Fprintln(os.Stderr)
		}
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr)
		return false
	}
}

// askSecret reads a line without showing it. Ctrl-C gives an empty one.
func askSecret(prompt string) string {
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(fd, before) }()
	line, _ := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "").ReadPassword(prompt)
	return strings.TrimSpace(line)
}
