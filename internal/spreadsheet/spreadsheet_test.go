package spreadsheet_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/spreadsheet"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestEscape(t *testing.T) {
	for _, c := range []struct{ field, asText, asID string }{
		{"", "", ""},
		{"Zoë", "Zoë", "Zoë"},
		{"ada@example.org", "ada@example.org", "ada@example.org"},
		{"00417", "'00417", "00417"},
		{"#417", "'#417", "#417"},
		{"=1+1", "'=1+1", "'=1+1"},
		{"-1+1", "'-1+1", "'-1+1"},
		{" @A1", "' @A1", "' @A1"},
		{"＝1", "'＝1", "'＝1"},
		{"1; +A1", "'1;' +A1", "1;' +A1"},
		{"'t Hart", "''t Hart", "''t Hart"},
	} {
		must.Equal(t, "the escaped text", spreadsheet.EscapeText(c.field), c.asText)
		must.Equal(t, "the escaped ID", spreadsheet.EscapeID(c.field), c.asID)
		must.Equal(t, "the unescaped text", spreadsheet.Unescape(c.asText), c.field)
		must.Equal(t, "the unescaped ID", spreadsheet.Unescape(c.asID), c.field)
	}
}
