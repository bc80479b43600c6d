package engine_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
)

// treeStats holds statistics of the complete 3×3 game tree.
type treeStats struct {
	nodes     int
	results   map[engine.Status]int
	lengths   map[int]int
	positions map[[9]engine.Mark]engine.Status
}

func (c *treeStats) walk(g *engine.Game, position [9]engine.Mark) {
	c.nodes++
	c.positions[position] = g.Status()
	if g.Status() != engine.InProgress {
		c.results[g.Status()]++
		c.lengths[g.MoveCount()]++
		return
	}
	for i, mark := range position {
		if mark != engine.None {
			continue
		}
		if next, after := g.Clone(), position; next.Play(g.Turn(), engine.Cell{i / 3, i % 3}) == nil {
			after[i] = g.Turn()
			c.walk(next, after)
		}
	}
}

var wholeTree = sync.OnceValue(func() *treeStats {
	c := &treeStats{
		results:   map[engine.Status]int{},
		lengths:   map[int]int{},
		positions: map[[9]engine.Mark]engine.Status{},
	}
	c.walk(new(engine.Game), [9]engine.Mark{})
	return c
})

func TestPublishedCounts(t *testing.T) {
	c := wholeTree()
	if c.nodes != 549946 || len(c.positions) != 5478 {
		t.Errorf("got %d nodes and %d positions, want 549946 and 5478", c.nodes, len(c.positions))
	}
	wantResults := map[engine.Status]int{engine.XWon: 131184, engine.OWon: 77904, engine.Draw: 46080}
	if !maps.Equal(c.results, wantResults) {
		t.Errorf("results = %v, want %v", c.results, wantResults)
	}
	if want := map[int]int{5: 1440, 6: 5328, 7: 47952, 8: 72576, 9: 127872}; !maps.Equal(c.lengths, want) {
		t.Errorf("games by length = %v, want %v", c.lengths, want)
	}

	byStatus, seen, classes := map[engine.Status]int{}, map[[9]engine.Mark]bool{}, 0
	for p, status := range c.positions {
		byStatus[status]++
		if !seen[p] {
			classes++
		}
		for range 4 {
			p = [9]engine.Mark{p[6], p[3], p[0], p[7], p[4], p[1], p[8], p[5], p[2]}
			mirrored := [9]engine.Mark{p[2], p[1], p[0], p[5], p[4], p[3], p[8], p[7], p[6]}
			seen[p], seen[mirrored] = true, true
		}
	}
	ended := len(c.positions) - byStatus[engine.InProgress]
	if ended != 958 || byStatus[engine.XWon] != 626 || classes != 765 {
		t.Errorf("got %d finished boards, %d won by X, %d positions up to symmetry; want 958, 626, 765",
			ended, byStatus[engine.XWon], classes)
	}
}

// The boards are David W. Aha's Tic-Tac-Toe Endgame data (UCI, CC BY 4.0).
func TestUCIEndgames(t *testing.T) {
	lines := strings.Fields(readThirdPartyData(t, "uci-tic-tac-toe.data"))
	if len(lines) != 958 {
		t.Fatalf("got %d boards, want 958", len(lines))
	}
	for _, line := range lines {
		fields := strings.Split(line, ",")
		var position [9]engine.Mark
		for i := range position {
			position[i] = map[string]engine.Mark{"x": engine.X, "o": engine.O}[fields[i]]
		}
		status := wholeTree().positions[position]
		if status == engine.InProgress || (status == engine.XWon) != (fields[9] == "positive") {
			t.Errorf("%s: got %v, which does not match the label", line, status)
		}
	}
}

// A gomocupGame is one line of a Gomocup data file.
type gomocupGame struct {
	Size             int
	Moves, Forbidden [][2]int
	Winner           string
}

// playGomocup replays each game in the named file and passes it to check.
// The file must contain exactly the given number of games.
func playGomocup(t *testing.T, name string, games int, variant engine.Variant, check func(gomocupGame, *engine.Game)) {
	lines := slices.Collect(strings.Lines(readThirdPartyData(t, name)))
	if len(lines) != games {
		t.Fatalf("%s has %d games, want %d", name, len(lines), games)
	}
	for i, line := range lines {
		var record gomocupGame
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		g := gameAfter(t, engine.Rules{Size: record.Size, WinLength: 5, Variant: variant}, "")
		for _, m := range record.Moves {
			if err := g.Play(g.Turn(), engine.Cell{m[0], m[1]}); err != nil {
				t.Fatalf("%s, game %d: %v", name, i+1, err)
			}
		}
		check(record, g)
	}
}

// The games and their results come from the Gomocup tournament.
func TestGomocupGames(t *testing.T) {
	check := func(record gomocupGame, g *engine.Game) {
		want := map[string]engine.Status{"X": engine.XWon, "O": engine.OWon, "DRAW": engine.Draw}[record.Winner]
		if g.Status() != want {
			t.Errorf("after %v: got %v, want %v", g.Moves(), g.Status(), want)
		}
	}
	playGomocup(t, "gomocup-freestyle.jsonl", 100, engine.Freestyle, check)
	playGomocup(t, "gomocup-renju.jsonl", 80, engine.Renju, check)
}

// The positions come from Gomocup games. Two other programs agree on which of their cells are forbidden.
func TestGomocupForbiddenCells(t *testing.T) {
	playGomocup(t, "renju-forbidden.jsonl", 118, engine.Renju, func(record gomocupGame, g *engine.Game) {
		same := func(c engine.Cell, want [2]int) bool { return c == engine.Cell{want[0], want[1]} }
		if got := g.ForbiddenCells(); !slices.EqualFunc(got, record.Forbidden, same) {
			t.Errorf("after %v: got %v, want %v", g.Moves(), got, record.Forbidden)
		}
	})
}

// readThirdPartyData reads a file from the directory named by TICTACTOE_TESTDATA. It skips the test if that is
// unset, and fails the test if the file is missing from the directory.
func readThirdPartyData(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("TICTACTOE_TESTDATA")
	if dir == "" {
		t.Skip("needs third-party data: set TICTACTOE_TESTDATA to its directory")
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
