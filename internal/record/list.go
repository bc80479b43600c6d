package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// listItem matches the next item of a move list: a cell, a move number such as "12.", or a result such as "1-0".
// Cells need no separator, as in "h8i9j10".
var listItem = regexp.MustCompile(`^(?:([a-zA-Z]{1,4}[ ,]?[0-9]+)|[0-9]+[.):]|1-0|0-1|1/2-1/2)`)

// separators holds the characters that can separate the items of a move list.
const separators = " \t\n\u00a0,;\"'"

// ParseCells parses a list of cells, all of which must be on the board.
// If the list has more than maxMoves cells, it returns the first maxMoves+1 and no error, and ignores the rest.
func ParseCells(text string, n notation.Notation) (cells []engine.Cell, err error) {
	for {
		text = strings.TrimLeft(text, separators)
		if text == "" || len(cells) > maxMoves {
			return cells, nil
		}
		next := listItem.FindStringSubmatch(text)
		if next == nil {
			word, _, _ := strings.Cut(text, " ")
			return nil, fmt.Errorf("%.20q is %w: write %s",
				strings.TrimSpace(word), engine.ErrBadNotation, n.Style.Hint())
		}
		text = text[len(next[0]):]
		if next[1] == "" {
			continue
		}
		cell, err := n.Parse(next[1])
		if err != nil || !n.Contains(cell) {
			return nil, fmt.Errorf("%.20s is %w (%dx%[3]d)", next[1], engine.ErrOffBoard, n.Size)
		}
		cells = append(cells, cell)
	}
}

// parseList parses a plain list of moves as a single game. A "#" starts a comment.
func parseList(text string, o ReadOptions, add func(draft) error) error {
	if len(text) > maxGameSize { // Parse the part within the limit, so that an error in that part is reported first.
		if err := parseList(text[:strings.LastIndexAny(text[:maxGameSize], separators)+1], o, add); err != nil {
			return err
		}
		return errGameTooLarge
	}
	d := draft{line: 1}
	d.Rules.Size = o.Size
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		cells, err := ParseCells(line, o.Style.On(o.Size))
		switch {
		case errors.Is(err, engine.ErrOffBoard):
			return errorAt(number,
				"%w: a move list does not include the board size, so set it with --gomoku or --size", err)
		case err != nil && d.Moves == nil:
			return errorAt(number, "the record is not SGF, .psq, JSON, PlayOK's text or RenjuNet's XML, "+
				"and it is not a valid move list: %w", err)
		case err != nil:
			return &Error{number, err}
		}
		for _, cell := range cells {
			d.addMove(number, Move{Cell: cell})
		}
		if d.tooLong() {
			break
		}
	}
	if d.Moves == nil {
		return nil
	}
	return add(d)
}
