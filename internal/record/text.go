package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	// ErrNotText is the error for a binary file.
	ErrNotText = errors.New("not a text file: if it is UTF-16 text, use --encoding utf-16le")
	errNotUTF8 = errors.New("the text is not valid UTF-8: specify the file's encoding with --encoding, " +
		"such as windows-1252, shift_jis or gbk")
)

// ReadText reads a text file of at most limit bytes, and returns it as UTF-8 with "\n" line endings. A byte order mark
// determines the file's encoding. Without one, the encoding is charset, or UTF-8 if charset is nil.
func ReadText(r io.Reader, limit int, charset encoding.Encoding) (string, error) {
	content, err := readAll(r, limit)
	if err != nil {
		return "", err
	}
	return decode(content, charset, 1)
}

func errFileTooLarge(limit int) error {
	return fmt.Errorf("the file is too large: the limit is %d MiB", limit>>20)
}

func errUnknownEncoding(line int, name string) error {
	return errorAt(line, "unknown character encoding %.40q: specify the correct one with --encoding", name)
}

func readAll(r io.Reader, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(content) > limit {
		return nil, errFileTooLarge(limit)
	}
	return content, err
}

// decode converts content as described for ReadText. line is the line of the file on which content starts.
func decode(content []byte, charset encoding.Encoding, line int) (string, error) {
	decoder := unicode.BOMOverride(encoding.UTF8Validator)
	if bytes.HasPrefix(content, []byte("\ufeff")) {
		// After a UTF-8 byte order mark, BOMOverride would accept invalid bytes.
		decoder = encoding.UTF8Validator
	} else if charset != nil {
		decoder = unicode.BOMOverride(charset.NewDecoder())
	}
	decoded, _, err := transform.Bytes(decoder, content)
	// In a binary file, decoding can fail before it reaches the first zero byte.
	if bytes.IndexByte(decoded, 0) >= 0 || err != nil && bytes.IndexByte(content, 0) >= 0 {
		return "", ErrNotText
	} else if err != nil {
		return "", &Error{line + bytes.Count(decoded, []byte("\n")), errNotUTF8}
	}
	// Concatenated files can contain several byte order marks, and DOS text files end with Ctrl-Z.
	text := string(decoded)
	for _, change := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\ufeff", ""}, {"\x1a", ""}} {
		text = strings.ReplaceAll(text, change[0], change[1])
	}
	return text, nil
}
