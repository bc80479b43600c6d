// Package gomocup has the two ends of Gomocup's protocol, by which a manager talks
// to a gomoku engine on its standard input and output. Engine is a program as its
// manager sees it, and Brain makes our computer such a program.
package gomocup

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// WinLength is the only one that the protocol has.
const WinLength = 5

// ruleCodes holds the number by which INFO rule names each variant.
var ruleCodes = []int64{engine.Freestyle: 0, engine.Exact: 1, engine.Renju: 4}

// maxLine is the longest line that is read as one. A longer one comes in pieces.
const maxLine = 1 << 16

// newScanner reads lines that end in CRLF, LF or a bare CR. Some of them are empty.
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

// split returns a line's first word in upper case, and the rest.
func split(line string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")), " ")
	return strings.ToUpper(word), strings.TrimSpace(rest)
}

var point = regexp.MustCompile(`^\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*$`)

// parsePoint reads "x,y", which is a column and a row from 0.
func parsePoint(text string) (c engine.Cell, ok bool) {
	numbers := point.FindStringSubmatch(text)
	if numbers == nil {
		return c, false
	}
	c.Col, _ = strconv.Atoi(numbers[1]) // The pattern admits only numbers.
	c.Row, _ = strconv.Atoi(numbers[2])
	return c, true
}

// Point returns a cell as the protocol writes it.
func Point(c engine.Cell) string { return fmt.Sprintf("%d,%d", c.Col, c.Row) }
