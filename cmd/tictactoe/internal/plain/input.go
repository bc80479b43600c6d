package plain

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLine = 1 << 20

// An entry is a cell or a command as it was typed, or the failure of the input.
type entry struct {
	text string
	err  error
}

// ForSeveralGames returns a console on which one game after another loses nothing of In, until ctx ends.
func (c Console) ForSeveralGames(ctx context.Context) Console {
	c.input = c.entries(ctx)
	return c
}

// entries reads In into a channel, which is closed at the end of the input.
func (c Console) entries(ctx context.Context) <-chan entry {
	if c.input != nil {
		return c.input
	}
	in := c.In
	if !c.Interactive { // Windows saves text with a byte-order mark, and at times as UTF-16.
		in = transform.NewReader(in, xunicode.BOMOverride(transform.Nop))
	}
	entries := make(chan entry)
	go func() {
		defer close(entries)
		read(in, func(e entry) bool {
			select {
			case entries <- e:
				return true
			case <-ctx.Done():
				return false
			}
		})
	}()
	return entries
}

func read(in io.Reader, yield func(entry) bool) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		for _, text := range split(lines.Text()) {
			if !yield(entry{text: text}) {
				return
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		yield(entry{err: errors.New("cannot read the moves: a line is longer than 1 MiB")})
	} else if err != nil {
		yield(entry{err: fmt.Errorf("cannot read the moves: %w", err)})
	}
}

var (
	letters = regexp.MustCompile(`^[a-zA-Z]+$`)
	digits  = regexp.MustCompile(`^[0-9]+$`)
)

// split cuts a line into cells and commands. The halves of "b 2" stay together,
// and so do those of "1 2", so that the refusal can say what is wrong with it.
func split(line string) (texts []string) {
	fields := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;\"\ufeff\x1a", c) })
	isRow := func(field string) bool {
		return letters.MatchString(field) && commands[strings.ToLower(field)] == notACommand
	}
	for i := 0; i < len(fields); i++ {
		text := fields[i]
		if i+1 < len(fields) {
			next := fields[i+1]
			if isRow(text) && digits.MatchString(next) || digits.MatchString(text) && (isRow(next) || digits.MatchString(next)) {
				text += " " + next
				i++
			}
		}
		texts = append(texts, text)
	}
	return texts
}
