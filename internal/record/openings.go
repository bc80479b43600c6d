package record

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// maxOpeningMoves limits the total length of the openings in an SGF or JSON file. The size of the file does not limit
// it, because the leaves of a tree share their first moves.
const maxOpeningMoves = 5_000_000

var errTooManyOpenings = fmt.Errorf("too many openings: the limit is %d per file", maxGames)

// offsets matches a line in Gomocup's offset format for openings.
var offsets = regexp.MustCompile(`^[-+\d\s,;"]+$`)

// ReadOpenings returns the openings in a file. It returns an error if there are none, or if any opening is invalid
// under the given rules. The file has either one opening per line, in one of Gomocup's two formats (offsets or cell
// names), one game per opening in JSON Lines, or SGF trees with one leaf per opening. The charset has the same meaning
// as ReadOptions.Encoding.
func ReadOpenings(r io.Reader, rules match.Rules, charset encoding.Encoding) ([][]engine.Cell, error) {
	content, err := readAll(r, maxFileSize)
	if err != nil {
		return nil, err
	}
	text, err := decodeGames(content, charset)
	if err != nil {
		return nil, err
	}
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "{"):
		return openingsOfGames(text, parseJSON, rules)
	case isJSONArray(start):
		return nil, errJSONArray
	case findSGFTree(start) >= 0:
		return openingsOfGames(text, parseSGFLeaves, rules)
	default:
		return openingsOfLines(text, rules)
	}
}

func openingsOfLines(text string, rules match.Rules) (openings [][]engine.Cell, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if line = strings.Trim(line, separators); line == "" {
			continue
		}
		const longestLine = 64 << 10
		if len(openings) == maxGames {
			return nil, &Error{number, errTooManyOpenings}
		} else if len(line) > longestLine {
			return nil, errorAt(number, "the opening is too long: the limit is %d KiB per line", longestLine>>10)
		}
		read := readPositions
		if offsets.MatchString(line) {
			read = readOffsets
		}
		cells, err := read(line, rules.Size)
		if err == nil {
			err = checkOpening(cells, rules)
		}
		if err != nil {
			return nil, &Error{number, err}
		}
		openings = append(openings, cells)
	}
	if openings == nil {
		return nil, errors.New("the file contains no openings")
	}
	return openings, nil
}

// readOffsets parses a line such as "0,0, 1,-1", which gives each move's column and row relative to the center.
func readOffsets(line string, size int) (cells []engine.Cell, err error) {
	numbers := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(separators, c) })
	if len(numbers)%2 == 1 {
		return nil, fmt.Errorf(
			"each move must be two numbers, but the line has an odd number of them (%d)", len(numbers))
	}
	for i := 0; i < len(numbers); i += 2 {
		x, xErr := strconv.ParseInt(numbers[i], 10, 16)
		y, yErr := strconv.ParseInt(numbers[i+1], 10, 16)
		if xErr != nil || yErr != nil {
			return nil, fmt.Errorf("%.10s,%.10s is not a valid offset from the center", numbers[i], numbers[i+1])
		}
		cells = append(cells, engine.Cell{Row: size/2 + int(y), Col: size/2 + int(x)})
	}
	return cells, nil
}

// readPositions parses a line such as "h8i9", which gives each move's column as a letter and its row as a number,
// counted from the top.
func readPositions(line string, size int) ([]engine.Cell, error) {
	cells, err := ParseCells(line, notation.Default.On(size))
	if errors.Is(err, engine.ErrBadNotation) {
		return nil, fmt.Errorf(
			"%.20q is not a valid opening: write offsets from the center (0,0, 1,-1) or cells (h8i7)", line)
	}
	for i, c := range cells { // In the default notation, the letter is the row, so swap the coordinates.
		cells[i] = engine.Cell{Row: c.Col, Col: c.Row}
	}
	return cells, err
}

// openingsOfGames returns the moves of each game that parse finds. It checks the limits for the whole file before it
// replays any moves, so that a huge tree is rejected quickly.
func openingsOfGames(text string, parse parser, rules match.Rules) ([][]engine.Cell, error) {
	var openings [][]engine.Cell
	var lines []int
	moves := 0
	err := parse(text, ReadOptions{}, func(d draft) error {
		moves += len(d.Moves)
		switch {
		case len(openings) == maxGames:
			return &Error{d.line, errTooManyOpenings}
		case moves > maxOpeningMoves:
			return errorAt(d.line, "the openings are too long: the limit is %d moves in total", maxOpeningMoves)
		case d.Rules.Size != rules.Size:
			return errorAt(d.line, "opening %d has the wrong board size: %dx%[2]d instead of %dx%[3]d",
				len(openings)+1, d.Rules.Size, rules.Size)
		}
		openings, lines = append(openings, d.Cells(len(d.Moves))), append(lines, d.line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, cells := range openings {
		if err := checkOpening(cells, rules); err != nil {
			return nil, errorAt(lines[i], "opening %d: %w", i+1, err)
		}
	}
	return openings, nil
}

// checkOpening returns an error if a game cannot start from the opening. The error identifies a move by its number and
// not by its cell, because the file uses a different notation from this program.
func checkOpening(cells []engine.Cell, rules match.Rules) error {
	_, err := rules.Start(cells)
	bad, ok := errors.AsType[*match.OpeningError](err)
	switch {
	case ok && errors.Is(bad.Cause, engine.ErrOffBoard):
		return fmt.Errorf("move %d is off the board (%dx%[2]d)", bad.Number, rules.Size)
	case ok && errors.Is(bad.Cause, engine.ErrOccupied):
		return fmt.Errorf("move %d is on a cell that is already taken", bad.Number)
	case ok && errors.Is(bad.Cause, engine.ErrForbidden):
		return fmt.Errorf("move %d is forbidden in renju", bad.Number)
	case ok:
		return fmt.Errorf("the opening %w", err)
	default:
		return err
	}
}
