package names_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/names"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"\tRene\u0301\r\n":               "René",
		strings.Repeat("e\u0301", 32):    strings.Repeat("é", 32),
		"👩\u200d💻":                       "👩\u200d💻",
		"\u0645\u06cc\u200c\u0631\u0648": "\u0645\u06cc\u200c\u0631\u0648",
		"-":                              "-",
	} {
		if got, err := names.Parse(text); got != want || err != nil {
			t.Errorf("Parse(%+q) = %+q, %v, want %+q", text, got, err, want)
		}
	}
}

func TestParseRejectsInvalidNames(t *testing.T) {
	for cause, texts := range map[string][]string{
		"1 to 32":   {"", " \u3000", strings.Repeat("é", 33)},
		"a control": {"a\x1bb", "a\u202eb"},
		"it has no visible characters": {
			"\u200b", "\u3164", "\u2800", "\uffa0 \u115f", "\u0301", "\ufe0f\u00ad", "\U000e0041",
		},
	} {
		for _, text := range texts {
			if _, err := names.Parse(text); !errors.Is(err, names.ErrInvalid) || !strings.Contains(err.Error(), cause) {
				t.Errorf("Parse(%+q): got %v, want ErrInvalid with the text %q", text, err, cause)
			}
		}
	}
}

func TestFold(t *testing.T) {
	for _, name := range []string{"René Weiß", "RENE\u0301\u200b WEISS", "ｒｅｎｅ𝐰eiss"} {
		if got := names.Fold(name); got != "reneweiss" {
			t.Errorf("Fold(%+q) = %+q, want \"reneweiss\"", name, got)
		}
	}
}
