package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// These are the limits of what is read.
const (
	maxFileSize = 32 << 20
	maxGames    = 100_000
	maxMoves    = 100_000
	// maxGameSize is for one game in JSON or as a list of moves, which are slower to read.
	maxGameSize = 4 << 20
	// maxDepth is how deep SGF's variations may nest. JSON's library has the same limit.
	maxDepth = 10_000
)

var errGameTooLarge = fmt.Errorf("the game is too large: the limit for this format is %d MiB", maxGameSize>>20)

// A Context is what a reader is told that a file may not tell.
type Context struct {
	// Size is that of a plain list's board. WinLength, unless zero, holds for any record that states none.
	Size, WinLength int
	// Variant, unless nil, holds for any record that states none or names a rule that is unknown.
	Variant *engine.Variant
	// Encoding, unless nil, is the character set of a file that declares none.
	Encoding encoding.Encoding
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
	content, err := readAll(r, maxFileSize)
	if err != nil {
		return nil, err
	}
	text, err := decodeGames(content, c.Encoding)
	if err != nil {
		return nil, err
	}
	return parseGames(text, c)
}

// decodeGames returns the text of a file in any format.
func decodeGames(content []byte, charset encoding.Encoding) (string, error) {
	isJSONOrPSQ := notSGF.Match(content[:min(len(content), 1024)])
	if !isJSONOrPSQ && findProperty(content, "CA[") >= 0 {
		return decodeSGF(content, charset)
	}
	return decode(content, charset, 1)
}

// notSGF is how JSON and .psq begin. A name in those may look like a part of SGF.
var notSGF = regexp.MustCompile(`^\x{feff}?\s*(\{|` + psqMagic + `)`)

func parseGames(text string, c Context) (games []Game, err error) {
	var parse parser
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "{"):
		parse = parseJSON
	case strings.HasPrefix(start, psqMagic):
		parse = parsePSQ
	case strings.HasPrefix(start, "[Event "), strings.HasPrefix(start, "[White "), strings.HasPrefix(start, csvHeader[0]+","):
		return nil, errors.New("CSV and PGN files are for export only and cannot be loaded: use SGF or JSON Lines")
	case strings.HasPrefix(start, "[") && json.Valid([]byte(start)):
		return nil, errors.New("the file is a JSON array, not JSON Lines (one game per line): convert it with jq -c '.[]'")
	case findSGFTree(start) >= 0:
		parse = parseSGF
	default:
		parse = parseList
	}
	err = parse(text, c, func(d draft) error {
		if len(games) == maxGames {
			return errorAt(d.line, "too many games: the limit is %d per file", maxGames)
		}
		g, err := d.judge(c)
		games = append(games, g)
		return err
	})
	if err != nil {
		return nil, err
	} else if games == nil {
		return nil, errors.New("the file contains no games")
	}
	return games, nil
}
