// Package gomocup implements both sides of the Gomocup protocol, in which a manager controls a gomoku
// engine through the engine's standard input and output. [Engine] is the manager's side, and runs an
// external engine. [Brain] is the engine's side, and plays with the built-in computer.
package gomocup

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// WinLength is the only win length that the protocol supports.
const WinLength = 5

// ruleCodes maps each variant to its number in the INFO rule command.
var ruleCodes = []int64{engine.Freestyle: 0, engine.Exact: 1, engine.Renju: 4}

// maxLine is the maximum line length in bytes. A longer line is split into several.
const maxLine = 1 << 16

// newScanner returns a scanner for lines that end in CRLF, LF or CR. It treats CR and LF as separate line
// endings, so callers must ignore empty lines.
func newScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 2*maxLine)
	lines.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		} else if len(data) >= maxLine || atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	return lines
}

// split returns the first word of a line in upper case, and the rest of the line.
func split(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")), " ")
	return strings.ToUpper(word), strings.TrimSpace(rest)
}

// parsePoint parses "x,y", where x is the column and y is the row, both numbered from 0.
func parsePoint(text string) (c engine.Cell, ok bool) {
	x, y, _ := strings.Cut(text, ",")
	col, colErr := strconv.ParseInt(strings.TrimSpace(x), 10, 32)
	row, rowErr := strconv.ParseInt(strings.TrimSpace(y), 10, 32)
	if colErr != nil || rowErr != nil {
		return c, false
	}
	return engine.Cell{Row: int(row), Col: int(col)}, true
}

// Point formats a cell in the protocol's "x,y" form.
func Point(c engine.Cell) string { return strconv.Itoa(c.Col) + "," + strconv.Itoa(c.Row) }
