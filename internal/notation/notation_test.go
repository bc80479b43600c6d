package notation_test

import (
	"errors"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

func TestNames(t *testing.T) {
	for _, tt := range []struct {
		style notation.Style
		cell  engine.Cell
		name  string
	}{
		{notation.Default, engine.Cell{Row: 1, Col: 4}, "b5"},
		{notation.Gomoku, engine.Cell{Row: 1, Col: 4}, "e29"},
		{notation.Gomoku, engine.Cell{Row: 29, Col: 27}, "ab1"},
		{notation.Gomoku, engine.Cell{Row: -1, Col: 0}, "a31"},
	} {
		cells := tt.style.On(30)
		if got, err := cells.Parse(tt.name); got != tt.cell || err != nil {
			t.Errorf("%v style: Parse(%q) = %#v, %v, want %#v", tt.style, tt.name, got, err, tt.cell)
		}
		if got := cells.Name(tt.cell); got != tt.name {
			t.Errorf("%v style: Name(%#v) = %q, want %q", tt.style, tt.cell, got, tt.name)
		}
	}
}

func TestParseErrorsWrapEngineErrors(t *testing.T) {
	for text, want := range map[string]error{"a0": engine.ErrOffBoard, "8 8": engine.ErrBadNotation} {
		if _, err := notation.Gomoku.On(15).Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%q): got %v, want %v", text, err, want)
		}
	}
}
