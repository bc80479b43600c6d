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
	lines := make(chan string, 1)
	go func() { lines <- readLine(s.In) }()
	select {
	case line := <-lines:
		// A terminal echoes the newline, but there is none after Ctrl-D.
		if !IsTerminal(s.In) || !strings.HasSuffix(line, "\n") {
			fmt.Fprintln(s.Err)
		}
		var answer string
		_, _ = fmt.Sscan(line, &answer) // An empty answer means no.
		answer = strings.ToLower(paths.Trim(answer))
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		fmt.Fprintln(s.Err)
		return false
	}
}

// readLine returns the input up to and including the next newline, or up to an error. It does not read ahead, so the
// rest of the input stays available to other readers.
func readLine(in io.Reader) string {
	var line strings.Builder
	for !strings.HasSuffix(line.String(), "\n") {
		if _, err := io.CopyN(&line, in, 1); err != nil {
			break
		}
	}
	return line.String()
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
