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
		if got, err := cells.Parse(tt.name); got != tt.cell || err != nil || cells.Name(tt.cell) != tt.name {
			t.Errorf("in %v, %s is %+v (%v), and %+v is %s", tt.style, tt.name, got, err, tt.cell, cells.Name(tt.cell))
		}
	}
}

func TestRefusalsKeepTheirKind(t *testing.T) {
	for text, want := range map[string]error{"a0": engine.ErrOffBoard, "8 8": engine.ErrBadNotation} {
		if _, err := notation.Gomoku.On(15).Parse(text); !errors.Is(err, want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
