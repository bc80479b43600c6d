package clientbot

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const (
	// maxLineBytes is the length at which a line of output is cut.
	maxLineBytes = 16 << 10
	// keptLines and keptLineLength limit the output that is kept to explain a failure.
	keptLines      = 10
	keptLineLength = 200
)

// An output splits a client's output into lines, and makes them safe to print. It is not safe for concurrent use.
type output struct {
	token  string
	onLine func(string)

	line []byte
	last []string
}

// Write implements io.Writer.
func (o *output) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		o.line = append(o.line, piece[:min(len(piece), maxLineBytes-len(o.line))]...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			o.endLine()
		}
	}
	return len(data), nil
}

// endLine passes on the current line, unless it is blank.
func (o *output) endLine() {
	line := strings.TrimRight(string(o.line), " \t\r\n")
	o.line = o.line[:0]
	if line == "" {
		return
	}
	line = words.Sanitize(strings.NewReplacer(o.token, "[token]", "\t", "    ").Replace(line))
	o.onLine(line)
	o.last = append(o.last, fmt.Sprintf("%.*s", keptLineLength, line))
	o.last = o.last[max(0, len(o.last)-keptLines):]
}
