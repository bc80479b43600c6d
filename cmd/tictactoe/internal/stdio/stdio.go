// Package stdio holds the standard streams of a command, and the prompts and progress bars that use them.
// Commands never use the process's streams directly, so tests can run them without a subprocess.
package stdio

import (
	"io"
	"log/slog"
	"os"

	"golang.org/x/term"
)

// Streams are the standard input, output and error of a command. Out and Err must be safe for concurrent use.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Logger returns a logger that writes to Err.
func (s Streams) Logger() *slog.Logger { return slog.New(slog.NewTextHandler(s.Err, nil)) }

// WindowSize returns the size of the terminal, or zeros if Out is not a terminal.
func (s Streams) WindowSize() (width, height int) {
	if file, ok := s.Out.(*os.File); ok {
		width, height, _ = term.GetSize(int(file.Fd()))
	}
	return max(0, width), height
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// CanRedraw reports whether a stream is a terminal that supports cursor movement.
func CanRedraw(w io.Writer) bool { return IsTerminal(w) && os.Getenv("TERM") != "dumb" }
