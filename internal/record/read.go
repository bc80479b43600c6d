package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// These are the limits of what is read.
const (
	maxFileSize = 32 << 20
	maxGames    = 100_000
	// maxDepth is how deep SGF's variations may nest. JSON's library has the same limit.
	maxDepth = 10_000
)

// A Context is what a reader is told that a file may not tell.
type Context struct {
	// Size is that of a plain list's board. WinLength and Variant, unless zero, hold for any record that states none.
	Size, WinLength int
	Variant         engine.Variant
	// Style is that of a plain list, and of the cells that errors name.
	Style notation.Style
}

// An Error is something in a file that cannot be read.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

func errorAt(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// A parser finds the games in a file, and passes each to add. It stops at an error.
type parser func(text string, c Context, add func(draft) error) error

// Read returns the games in a file, of which there is at least one. It tells the
// format by the content.
func Read(r io.Reader, c Context) ([]Game, error) {
	content, err := readAll(r)
	if err != nil {
		return nil, err
	}
	return parseGames(content, c)
}

func readAll(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(content) > maxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	}
	return content, err
}

var errNotText = errors.New("it is not a text file")

// ReadText returns a text file with plain line ends. It is in UTF-8, unless a byte-order mark says otherwise.
func ReadText(r io.Reader) (string, error) {
	content, err := readAll(r)
	text := decode(content, unicode.UTF8)
	if err == nil && strings.ContainsRune(text, 0) {
		return "", errNotText
	}
	return text, err
}

func parseGames(content []byte, c Context) (games []Game, err error) {
	text := decode(content, unicode.UTF8)
	var parse parser
	switch start := strings.TrimSpace(text); {
	case strings.ContainsRune(start, 0):
		return nil, errNotText
	case strings.HasPrefix(start, "{"):
		parse = parseJSON
	case strings.HasPrefix(start, psqMagic):
		parse = parsePSQ
	case strings.HasPrefix(start, "[Event "), strings.HasPrefix(start, "[White "), strings.HasPrefix(start, csvHeader[0]+","):
		return nil, errors.New("CSV and PGN are tables of results, and cannot be read back: use SGF or JSON Lines")
	case strings.HasPrefix(start, "[") && json.Valid([]byte(start)):
		return nil, errors.New("it is a JSON array, and JSON Lines has one game to a line with nothing around them: jq -c '.[]' converts it")
	case sgfTree.MatchString(start):
		parse = parseSGF
		if text, err = decodeSGF(content); err != nil {
			return nil, err
		}
	default:
		parse = parseList
	}
	err = parse(text, c, func(d draft) error {
		if len(games) == maxGames {
			return errorAt(d.line, "a file may hold %d games at most", maxGames)
		}
		g, err := d.judge(c)
		games = append(games, g)
		return err
	})
	if err != nil {
		return nil, err
	} else if games == nil {
		return nil, errors.New("it holds no game")
	}
	return games, nil
}

// tidier gives text plain line ends. It drops the byte-order marks of files that have
// been joined, and the ^Z with which DOS ends one.
var tidier = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// decode returns the text of some bytes, which are in a charset unless a byte-order mark says otherwise.
func decode(content []byte, charset encoding.Encoding) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), content) // Bad bytes are replaced, not refused.
	return tidier.Replace(string(text))
}
