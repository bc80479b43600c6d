package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

var (
	// listed is the next thing in a list: a cell, a move's number such as "12.", or a result such as "1-0".
	// Cells may follow each other with nothing between them, as in "h8i9j10".
	listed = regexp.MustCompile(`^(?:([a-zA-Z]{1,4}[ ,]?[0-9]+)|[0-9]+[.):]|1-0|0-1|1/2-1/2)`)
	// between is what may stand between the things in a list.
	between = " \t\n\u00a0,;\"'"
)

// ParseCells reads a list of cells, all of which must be on the board.
// It stops once there are more than a game may have.
func ParseCells(text string, n notation.Notation) (cells []engine.Cell, err error) {
	for {
		text = strings.TrimLeft(text, between)
		if text == "" || len(cells) > maxMoves {
			return cells, nil
		}
		next := listed.FindStringSubmatch(text)
		if next == nil {
			word, _, _ := strings.Cut(text, " ")
			return nil, fmt.Errorf("%.20q is %w: write %s", strings.TrimSpace(word), engine.ErrBadNotation, n.Style.Hint())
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

// parseList reads a plain list of moves, which is one game. A "#" begins a comment.
func parseList(text string, c Context, add func(draft) error) error {
	if len(text) > maxGameSize { // Its beginning is still read, so that a mistake there is reported first.
		if err := parseList(text[:strings.LastIndexAny(text[:maxGameSize], between)+1], c, add); err != nil {
			return err
		}
		return errGameTooLarge
	}
	d := draft{line: 1}
	d.Rules.Size = c.Size
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		cells, err := ParseCells(line, c.Style.On(c.Size))
		switch {
		case errors.Is(err, engine.ErrOffBoard):
			return errorAt(number, "%w: a move list does not include the board size, so set it with --gomoku or --size", err)
		case err != nil && d.Moves == nil:
			return errorAt(number, "the file is not SGF, .psq or JSON, and it is not a valid move list: %w", err)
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
