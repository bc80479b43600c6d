package record

import (
	"cmp"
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

// offsets is a line in Gomocup's first format for openings.
var offsets = regexp.MustCompile(`^[-+\d\s,;"]+$`)

// ReadOpenings returns the openings in a file, of which there is at least one, if a game
// by some rules could start from each. The file has a line for each in either of Gomocup's
// formats, or else is SGF or JSON Lines, with a game for each. Charset is as Context.Encoding.
func ReadOpenings(r io.Reader, rules match.Rules, charset encoding.Encoding) (openings [][]engine.Cell, err error) {
	content, err := readAll(r, maxFileSize)
	if err != nil {
		return nil, err
	}
	text, err := decodeGames(content, charset)
	if err != nil {
		return nil, err
	} else if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || findSGFTree(start) >= 0 {
		return openingsOfGames(text, rules)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if line = strings.Trim(line, between); line == "" {
			continue
		}
		const longestLine = 64 << 10
		if len(openings) == maxGames {
			return nil, errorAt(number, "a file may hold %d openings at most", maxGames)
		} else if len(line) > longestLine {
			return nil, errorAt(number, "an opening may take %d KiB at most", longestLine>>10)
		}
		read := readPositions
		if offsets.MatchString(line) {
			read = readOffsets
		}
		cells, err := read(line, rules.Size)
		if err := cmp.Or(err, checkOpening(cells, rules)); err != nil {
			return nil, &Error{number, err}
		}
		openings = append(openings, cells)
	}
	if openings == nil {
		return nil, errors.New("it holds no opening")
	}
	return openings, nil
}

// readOffsets reads "0,0, 1,-1": each move's column and row, counted from the centre.
func readOffsets(line string, size int) (cells []engine.Cell, err error) {
	numbers := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(between, c) })
	if len(numbers)%2 == 1 {
		return nil, fmt.Errorf("each move is two numbers, and there are %d", len(numbers))
	}
	for i := 0; i < len(numbers); i += 2 {
		x, xErr := strconv.ParseInt(numbers[i], 10, 16)
		y, yErr := strconv.ParseInt(numbers[i+1], 10, 16)
		if xErr != nil || yErr != nil {
			return nil, fmt.Errorf("%.10s,%.10s is not a move's distance from the centre", numbers[i], numbers[i+1])
		}
		cells = append(cells, engine.Cell{Row: size/2 + int(y), Col: size/2 + int(x)})
	}
	return cells, nil
}

// readPositions reads "h8i9": each move's column as a letter, and its row from the top.
func readPositions(line string, size int) ([]engine.Cell, error) {
	cells, err := ParseCells(line, notation.Default.On(size))
	if errors.Is(err, engine.ErrBadNotation) {
		return nil, fmt.Errorf("%.20q is no opening: write distances from the centre, such as 0,0, 1,-1, or cells, such as h8i7", line)
	}
	for i, c := range cells {
		cells[i] = engine.Cell{Row: c.Col, Col: c.Row}
	}
	return cells, err
}

func openingsOfGames(text string, rules match.Rules) (openings [][]engine.Cell, err error) {
	games, err := parseGames(text, Context{Size: rules.Size, WinLength: rules.WinLength, Variant: &rules.Variant})
	for i, g := range games {
		cells := g.Cells(len(g.Moves))
		if g.Rules.Size != rules.Size {
			return nil, fmt.Errorf("game %d is on a board of %dx%[2]d, not %dx%[3]d", i+1, g.Rules.Size, rules.Size)
		} else if err := checkOpening(cells, rules); err != nil {
			return nil, fmt.Errorf("game %d: %w", i+1, err)
		}
		openings = append(openings, cells)
	}
	return openings, err
}

// checkOpening names no cell, since the file has not written them as we do.
func checkOpening(cells []engine.Cell, rules match.Rules) error {
	_, err := rules.Start(cells)
	bad, ok := errors.AsType[*match.OpeningError](err)
	switch {
	case ok && errors.Is(bad.Cause, engine.ErrOffBoard):
		return fmt.Errorf("move %d is off the board of %dx%[2]d", bad.Number, rules.Size)
	case ok && errors.Is(bad.Cause, engine.ErrOccupied):
		return fmt.Errorf("move %d is on a cell that is taken", bad.Number)
	case ok && errors.Is(bad.Cause, engine.ErrForbidden):
		return fmt.Errorf("move %d is one that renju forbids", bad.Number)
	case ok:
		return fmt.Errorf("the opening %w", err)
	default:
		return err
	}
}
