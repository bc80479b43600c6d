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

// An inputItem is a cell or a command as the user typed it, or an error from reading the input.
type inputItem struct {
	text string
	err  error
}

// ForSeveralGames returns a console whose games share one reader of In, so that no input is lost between games.
// The reader stops when ctx is done.
func (c Console) ForSeveralGames(ctx context.Context) Console {
	c.input = c.inputItems(ctx)
	return c
}

// inputItems returns a channel of the items read from In. The channel is closed at the end of the input.
func (c Console) inputItems(ctx context.Context) <-chan inputItem {
	if c.input != nil {
		return c.input
	}
	items := make(chan inputItem)
	go func() {
		defer close(items)
		in := c.In
		if !c.Interactive {
			in = decodeByteOrderMark(in)
		}
		read(in, func(item inputItem) bool {
			select {
			case items <- item:
				return true
			case <-ctx.Done():
				return false
			}
		})
	}()
	return items
}

// decodeByteOrderMark handles text files from Windows, which can have a byte order mark, and can be UTF-16. The decoder
// waits for three bytes, so it is not used for input that starts with ASCII, which can be a line as short as "x".
func decodeByteOrderMark(in io.Reader) io.Reader {
	buffered := bufio.NewReader(in)
	if first, err := buffered.Peek(1); err != nil || first[0] <= unicode.MaxASCII {
		return buffered
	}
	return transform.NewReader(buffered, xunicode.BOMOverride(transform.Nop))
}

func read(in io.Reader, yield func(inputItem) bool) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		for _, text := range split(lines.Text()) {
			if !yield(inputItem{text: text}) {
				return
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		yield(inputItem{err: errors.New("cannot read the moves: a line is longer than 1 MiB")})
	} else if err != nil {
		yield(inputItem{err: fmt.Errorf("cannot read the moves: %w", err)})
	}
}

var (
	letters = regexp.MustCompile(`^[a-zA-Z]+$`)
	digits  = regexp.MustCompile(`^[0-9]+$`)
)

// split splits a line into cells and commands. It keeps the two parts of a cell such as "b 2" together. It does the
// same for "1 2", which is not a valid cell, so that the error message can explain what is wrong with it.
func split(line string) (texts []string) {
	fields := strings.FieldsFunc(line, func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(",;\"\ufeff\x1a", c)
	})
	isRow := func(field string) bool {
		return letters.MatchString(field) && commands[strings.ToLower(field)] == notACommand
	}
	for i := 0; i < len(fields); i++ {
		text := fields[i]
		if i+1 < len(fields) {
			next := fields[i+1]
			rowFirst := isRow(text) && digits.MatchString(next)
			numberFirst := digits.MatchString(text) && (isRow(next) || digits.MatchString(next))
			if rowFirst || numberFirst {
				text += " " + next
				i++
			}
		}
		texts = append(texts, text)
	}
	return texts
}
