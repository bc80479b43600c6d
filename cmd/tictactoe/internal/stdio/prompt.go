package stdio

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// Confirm asks a question, and reports whether the next line of input says yes.
func (s Streams) Confirm(ctx context.Context, question string) bool {
	fmt.Fprint(s.Err, question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		var answer string
		_, _ = fmt.Fscanln(s.In, &answer) // An empty or unreadable answer means no.
		answers <- strings.ToLower(paths.Trim(answer))
	}()
	select {
	case answer := <-answers:
		if !IsTerminal(s.In) {
			fmt.Fprintln(s.Err)
		}
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		fmt.Fprintln(s.Err)
		return false
	}
}

// AskSecret reads a line without echoing it. It returns "" after Ctrl-C, or if In is not a terminal.
func (s Streams) AskSecret(prompt string) string {
	file, ok := s.In.(*os.File)
	if !ok {
		return ""
	}
	fd := int(file.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(fd, before) }()
	line, _ := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{s.In, s.Err}, "").ReadPassword(prompt)
	return strings.TrimSpace(line)
}
