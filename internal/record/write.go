package record

import (
	"bytes"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Format is a kind of file that can be written. It is also that file's extension.
type Format string

// These are the formats.
const (
	SGF   Format = "sgf"
	PSQ   Format = "psq"
	JSONL Format = "jsonl"
	CSV   Format = "csv"
	PGN   Format = "pgn"
)

func (f Format) String() string { return string(f) }

// A writer appends games to a file. The style is for formats that name cells as people do.
type writer func(out *bytes.Buffer, games []Game, style notation.Style) error

var formats = map[Format]struct {
	write     writer
	mediaType string
}{
	SGF:   {writeSGF, "application/x-go-sgf"},
	PSQ:   {writePSQ, "text/plain; charset=utf-8"},
	JSONL: {writeJSONL, "application/jsonl"},
	CSV:   {writeCSV, "text/csv; charset=utf-8"},
	PGN:   {writePGN, "application/vnd.chess-pgn"},
}

// FormatOf returns the format that a file's name ends in, if it does.
func FormatOf(name string) (Format, bool) {
	f := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")))
	_, known := formats[f]
	return f, known
}

// MediaType returns what HTTP calls the format.
func (f Format) MediaType() string { return formats[f].mediaType }

// Encode returns the file that holds some games, or says why the format cannot.
func (f Format) Encode(games []Game, style notation.Style) ([]byte, error) {
	var heading []byte
	if f == CSV {
		heading = []byte(strings.Join(csvHeader, ",") + "\n")
	}
	rest, err := f.EncodeMore(games, style)
	if err != nil {
		return nil, err
	}
	return append(heading, rest...), nil
}

// EncodeMore returns what adds some games to the end of a file.
func (f Format) EncodeMore(games []Game, style notation.Style) ([]byte, error) {
	var out bytes.Buffer
	if err := formats[f].write(&out, games, style); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// beginsWithLetter reports whether a name could be taken for nothing but text.
func beginsWithLetter(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first)
}
