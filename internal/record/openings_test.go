package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
)

func TestReadOpenings(t *testing.T) {
	const two = "[[h8 g9 h10] [a3]]" // This is the default notation, in which the letter is the row.
	for text, want := range map[string]string{
		"0,0, 1,-1, 2,0\n-5,-7\n":                             two,
		"\ufeff# two\r\n\r\n0,0,1,-1,2,0,\r\n\"-5,-7\",,\r\n": two,
		"h8i7j8\nC1":                          two,
		"(;SZ[15];B[hh];W[ig];B[jh])(;B[ca])": two,
		`{"size":15,"moves":[[7,7],[6,8],[7,9]]} {"size":15,"moves":[[0,2]]}`: two,

		"\n":                          "the file contains no openings",
		"0,0\n0,0, 1":                 "line 2: each move must be two numbers",
		"0,0, 8,0":                    "line 1: move 2 is off the board (15x15)",
		"h8h8":                        "line 1: move 2 is on a cell that is already taken",
		"h8p1":                        "line 1: p1 is off the board",
		"a1b1a2b2a3b3a4b4a5":          "line 1: the opening fails at move 9: an opening must not end the game",
		`[{"size":15}]`:               "the file is a JSON array",
		"openings":                    `line 1: "openings" is not a valid opening`,
		`{"size":20,"moves":[[7,7]]}`: "line 1: opening 1 has the wrong board size: 20x20 instead of 15x15",
	} {
		openings, err := ReadOpenings(strings.NewReader(text), match.Rules{Size: 15, WinLength: 5}, nil)
		if err == nil && fmt.Sprint(openings) != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, openings, err, want)
		}
	}
}
