package names_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestShorten(t *testing.T) {
	const surname = "Fernández-Quiroga y Santamaría"
	for name, want := range map[string]string{
		"Anna Katharina Elisabeth von der Heide":     "Anna K. Elisabeth von der Heide",
		"María de los Ángeles Fernández Quiroga":     "María Ángeles Fernández Quiroga",
		"María de los Ángeles Guadalupe " + surname:  "María Á. G. F. y Santamaría",
		surname + ", María":                          "Fernández-Quiroga y S., María",
		surname + ", José":                           "Fernández-Quiroga y S., José",
		surname + ", María Luisa":                    "Fernández-Quiroga y S., María L.",
		"Maximiliana Bo Cy Di Featherstonehaugh":     "Maximiliana D. Featherstonehaugh",
		"Vanderbilt-Featherstonehaugh, Maximilian":   "Vanderbilt-Featherst, Maximilian",
		"Maximilian Q\u0301uentin Featherstonehaugh": "Maximilian Q\u0301. Featherstonehaugh",

		strings.Repeat("e\u0301", 32):             strings.Repeat("é", 32),
		"Jo " + strings.Repeat("x", 40):           "Jo " + strings.Repeat("x", 29),
		strings.Repeat("x", 31) + "q\u0301\u0302": strings.Repeat("x", 31),
	} {
		must.Equal(t, "the short form of "+name, names.Shorten(name), want)
	}
}
