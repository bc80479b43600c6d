package record

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Format is a file format that this package can write. Its value is also the file name extension.
type Format string

// Supported output formats.
const (
	SGF   Format = "sgf"
	PSQ   Format = "psq"
	JSONL Format = "jsonl"
	CSV   Format = "csv"
	PGN   Format = "pgn"
)

func (f Format) String() string { return string(f) }

// A writer appends games to out. The style applies only to formats that use human-readable cell names.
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

// FormatOf returns the format that matches a file name's extension, and reports whether there is one.
func FormatOf(name string) (Format, bool) {
	f := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")))
	_, known := formats[f]
	return f, known
}

// MediaType returns the format's media type, for use in an HTTP Content-Type header.
func (f Format) MediaType() string { return formats[f].mediaType }

// Encode returns the content of a file that contains the games. It returns an error if the format cannot store them.
func (f Format) Encode(games []Game, style notation.Style) ([]byte, error) {
	var heading []byte
	if f == CSV {
		heading = []byte(strings.Join(csvHeader, ",") + "\n")
	}
	rest, err := f.EncodeWithoutHeader(games, style)
	if err != nil {
		return nil, err
	}
	return append(heading, rest...), nil
}

// EncodeWithoutHeader is like Encode, but omits the CSV header, so that the result can be appended to an existing file.
func (f Format) EncodeWithoutHeader(games []Game, style notation.Style) ([]byte, error) {
	var out bytes.Buffer
	if err := formats[f].write(&out, games, style); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
