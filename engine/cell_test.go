package engine_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/tictactoe/tictactoe/engine"
)

func TestParseCell(t *testing.T) {
	for want, texts := range map[engine.Cell][]string{
		{0, 0}:         {"a1"},
		{1, 2}:         {"b3", "B3", "b 3", "b,3", "b, 3", "3b", "3 B", " b03\r\n"},
		{25, 25}:       {"z26"},
		{26, 0}:        {"aa1"},
		{27, 63}:       {"ab64", "64AB"},
		{46339, 46339}: {"bpnh46340"},
	} {
		if got := want.String(); got != texts[0] {
			t.Errorf("%#v.String() = %q, want %q", want, got, texts[0])
		}
		for _, text := range texts {
			if got, err := engine.ParseCell(text); got != want || err != nil {
				t.Errorf("ParseCell(%q) = %v, %v, want %v", text, got, err, want)
			}
		}
	}
}

func TestParseCellErrors(t *testing.T) {
	for _, tt := range []struct {
		texts   []string
		want    error
		message string
	}{
		{
			[]string{"1 1", "0,2", "(1, 2)", "11"},
			engine.ErrBadNotation,
			"such as b2; two numbers are ambiguous because they could count from 0 or from 1",
		},
		{[]string{"", "b", "5", "b2c", "b-2", "b,,2", "é2", "b٢"}, engine.ErrBadNotation, "such as b2"},
		{[]string{"a0"}, engine.ErrOffBoard, "column numbers start at 1"},
		{
			[]string{"bpni1", "a46341", strings.Repeat("z", 99) + "1", "a" + strings.Repeat("9", 99)},
			engine.ErrOffBoard,
			"off the board",
		},
	} {
		for _, text := range tt.texts {
			_, err := engine.ParseCell(text)
			if !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.message) {
				t.Errorf("ParseCell(%q): got %v, want %q with the text %q", text, err, tt.want, tt.message)
			}
		}
	}
}

func FuzzParseCell(f *testing.F) {
	for _, seed := range []string{"b2", "2 B", "aa,10", "1 1", "\x1b[2J", "zzzzzzzzzzzzzzzz1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell, err := engine.ParseCell(text)
		if err != nil {
			if !errors.Is(err, engine.ErrBadNotation) && !errors.Is(err, engine.ErrOffBoard) {
				t.Fatalf("got %v, want ErrBadNotation or ErrOffBoard", err)
			}
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("error %q contains a control character", err)
			}
			return
		}
		if again, err := engine.ParseCell(cell.String()); again != cell || err != nil {
			t.Fatalf("round trip of %q: got %v, %v, want %v", text, again, err, cell)
		}
	})
}
