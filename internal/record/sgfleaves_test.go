package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const openingsTree = "(;GM[4]FF[4]SZ[15];B[hh](;W[hg](;B[hf])(;B[if]))(;W[ig](;B[jf])(;B[jg])))"

func readGomokuOpenings(text string) ([][]engine.Cell, error) {
	return ReadOpenings(strings.NewReader(text), match.Rules{Size: 15, WinLength: 5}, nil)
}

func TestEachLeafIsAnOpening(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a tree", openingsTree, "[[h8 g8 f8] [h8 g8 f9] [h8 g9 f10] [h8 g9 g10]]"},
		{"a collection", "(;B[aa](;W[ba])(;W[ca]))\ntext\n(;(;B[da])(;B[ea];W[fa]))", "[[a1 a2] [a1 a3] [a4] [a5 a6]]"},
		{"shared setup", "(;AB[aa][ba]AW[ca](;W[da])(;W[ea]))", "[[a1 a3 a2 a4] [a1 a3 a2 a5]]"},
		{"setup in variations", "(;AB[aa](;AW[ba])(;AW[ca]AB[da]))", "[[a1 a2] [a1 a3 a4]]"},
		{"parentheses in a comment", "(;B[aa]C[(;W[ba\\])](;W[ca]C[)]))", "[[a1 a3]]"},
		{"a move after a variation", "(;B[aa](;W[ba]);W[ca])", "[[a1 a2] [a1 a3]]"},
		{"a final pass", "(;B[aa](;W[])(;W[ba]))", "[[a1] [a1 a2]]"},
	} {
		must.Equal(t, c.name, fmt.Sprint(must.Do(readGomokuOpenings(c.text))(t)), c.want)
	}
}

func TestReadKeepsToTheMainLine(t *testing.T) {
	games := must.Do(Read(strings.NewReader(openingsTree), ReadOptions{}))(t)
	must.Equal(t, "the number of games", len(games), 1)
	must.Equal(t, "the moves", fmt.Sprint(games[0].Cells(len(games[0].Moves))), "[h8 g8 f8]")
}

func TestBadOpeningTrees(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"(;B[aa]\n(;W[ba])\n(;W[aa]))", "line 3: opening 2: move 2 is on a cell that is already taken"},
		{"(;B[aa](;W[ba])(;W[pa]))", "line 1: opening 2: move 2 is off the board (15x15)"},
		{"(;B[aa](;W[ba])\n(;B[ca]))", "line 2: B[ca]: move 2 is out of turn"},
		{"(;B[aa](;W[ba])(;W[];B[ca]))", "line 1: one side passes and the other moves twice"},
		{"(;(;AB[aa])(;AB[aa][ba]))", "line 1: the setup has 2 black and 0 white stones"},
		{"(;B[aa])\n(;SZ[19];B[aa])", "line 2: opening 2 has the wrong board size: 19x19 instead of 15x15"},
		{"(;B[aa](;W[ba])(;W[ca])", "line 1: the game that starts here has no closing parenthesis"},
		{strings.Repeat("(;", maxDepth+1), "line 1: variations are nested too deeply: the limit is 10000 levels"},
		{"(;" + strings.Repeat("(;B[aa])", 2_000_000) + ")", "line 1: too many openings: the limit is 100000 per file"},
		{
			"(" + strings.Repeat(";B[aa];W[ba]", 500) + strings.Repeat("(;)", 10_000) + ")",
			"line 1: the openings are too long: the limit is 5000000 moves in total",
		},
	} {
		if _, err := readGomokuOpenings(c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

const largeBookSize = 50_000

// largeBooks returns the same openings in each supported format.
func largeBooks() map[string]string {
	const tail = ";W[ig];B[jh];W[ff];B[kk];W[ej])\n"
	repeat := func(opening string) string { return strings.Repeat(opening, largeBookSize) }
	return map[string]string{
		"offsets":        repeat("0,0, 1,-1, 2,0, -2,-2, 3,3, -3,2\n"),
		"positions":      repeat("h8i7j8f6k11e10\n"),
		"JSON Lines":     repeat(`{"size":15,"moves":[[7,7],[6,8],[7,9],[5,5],[10,10],[9,4]]}` + "\n"),
		"SGF collection": repeat("(;GM[4]FF[4]CA[UTF-8]SZ[15];B[hh]" + tail),
		"SGF tree":       "(;GM[4]FF[4]CA[UTF-8]SZ[15];B[hh]" + repeat("("+tail) + ")",
	}
}

func TestLargeBooks(t *testing.T) {
	for format, text := range largeBooks() {
		openings := must.Do(readGomokuOpenings(text))(t)
		must.Equal(t, format, len(openings), largeBookSize)
		must.Equal(t, format, fmt.Sprint(openings[largeBookSize-1]), "[h8 g9 h10 f6 k11 j5]")
	}
}

func BenchmarkLargeBooks(b *testing.B) {
	for format, text := range largeBooks() {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				must.Do(readGomokuOpenings(text))(b)
			}
		})
	}
}
