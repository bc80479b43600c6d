package python

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const vectorFile = "tests/rule_vectors.jsonl"

var update = flag.Bool("update", false, "write "+vectorFile+" instead of checking it")

// A vector is one whole game, as the engine judges it. No position before the last one is won or drawn.
type vector struct {
	Variant   string   `json:"variant"`
	Size      int      `json:"size"`
	WinLength int      `json:"win_length"`
	Moves     [][2]int `json:"moves"`
	Rows      []string `json:"rows"`
	// Winner is "X" or "O", or "" for a draw.
	Winner string `json:"winner"`
	// Overline is true if a move made a line that is longer than WinLength.
	Overline bool `json:"overline"`
}

// playVector plays a random game. If it wants an overline, it avoids lines of exactly the winning length for as long
// as it can.
func playVector(t *testing.T, rules engine.Rules, random *rand.Rand, wantOverline bool) vector {
	game := must.Do(engine.New(rules))(t)
	v := vector{Variant: rules.Variant.String(), Size: rules.Size, WinLength: rules.WinLength}
	for game.Status() == engine.InProgress {
		var cell engine.Cell
		for _, i := range random.Perm(rules.Size * rules.Size) {
			candidate := engine.Cell{Row: i / rules.Size, Col: i % rules.Size}
			if game.Check(game.Turn(), candidate) != nil {
				continue
			}
			cell = candidate
			if !wantOverline || longestLine(game, cell) != rules.WinLength {
				break
			}
		}
		v.Overline = v.Overline || longestLine(game, cell) > rules.WinLength
		v.Moves = append(v.Moves, [2]int{cell.Row, cell.Col})
		must.NoError(t, game.Play(game.Turn(), cell))
	}
	symbols := map[engine.Mark]string{engine.X: "X", engine.O: "O", engine.None: "."}
	for row := range rules.Size {
		var text strings.Builder
		for col := range rules.Size {
			text.WriteString(symbols[game.At(engine.Cell{Row: row, Col: col})])
		}
		v.Rows = append(v.Rows, text.String())
	}
	v.Winner = strings.Trim(symbols[game.Status().Winner()], ".")
	return v
}

// longestLine returns the length of the longest line that the side to move would make on a cell.
func longestLine(game *engine.Game, cell engine.Cell) (longest int) {
	for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		length := 1
		for _, sign := range []int{1, -1} {
			for n := sign; game.At(engine.Cell{Row: cell.Row + n*step[0], Col: cell.Col + n*step[1]}) == game.Turn(); {
				n += sign
				length++
			}
		}
		longest = max(longest, length)
	}
	return longest
}

// The Python package's tests check its Board against the same file.
func TestRuleVectorsMatchTheEngine(t *testing.T) {
	all := []engine.Rules{{Size: 9, WinLength: 5, Variant: engine.Renju}}
	for _, variant := range []engine.Variant{engine.Freestyle, engine.Exact} {
		for _, board := range [][2]int{{1, 1}, {2, 2}, {3, 3}, {4, 2}, {4, 4}, {5, 3}, {6, 4}, {9, 5}} {
			all = append(all, engine.Rules{Size: board[0], WinLength: board[1], Variant: variant})
		}
	}
	var want strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range all {
		for i := range min(12, rules.Size*rules.Size) {
			must.NoError(t, json.NewEncoder(&want).Encode(playVector(t, rules, random, i%2 == 1)))
		}
	}
	if *update {
		must.NoError(t, os.WriteFile(vectorFile, []byte(want.String()), 0o644))
	}
	if got := must.Do(os.ReadFile(vectorFile))(t); string(got) != want.String() {
		t.Errorf("%s differs from the engine's games; to rewrite it, run this test with -update", vectorFile)
	}
}
