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

// A census counts the whole tree of 3×3 games.
type census struct {
	nodes     int
	results   map[engine.Status]int
	lengths   map[int]int
	positions map[[9]engine.Mark]engine.Status
}

func (c *census) walk(g *engine.Game, position [9]engine.Mark) {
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

var wholeTree = sync.OnceValue(func() *census {
	c := &census{results: map[engine.Status]int{}, lengths: map[int]int{}, positions: map[[9]engine.Mark]engine.Status{}}
	c.walk(new(engine.Game), [9]engine.Mark{})
	return c
})

func TestPublishedCounts(t *testing.T) {
	c := wholeTree()
	if c.nodes != 549946 || len(c.positions) != 5478 {
		t.Errorf("%d nodes and %d positions, want 549946 and 5478", c.nodes, len(c.positions))
	}
	if want := map[engine.Status]int{engine.XWon: 131184, engine.OWon: 77904, engine.Draw: 46080}; !maps.Equal(c.results, want) {
		t.Errorf("results = %v, want %v", c.results, want)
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
	if ended := len(c.positions) - byStatus[engine.InProgress]; ended != 958 || byStatus[engine.XWon] != 626 || classes != 765 {
		t.Errorf("%d finished boards, %d won by X, %d up to symmetry; want 958, 626, 765", ended, byStatus[engine.XWon], classes)
	}
}

// The boards are David W. Aha's Tic-Tac-Toe Endgame data (UCI, CC BY 4.0).
func TestUCIEndgames(t *testing.T) {
	lines := strings.Fields(outsideData(t, "uci-tic-tac-toe.data"))
	if len(lines) != 958 {
		t.Fatalf("%d boards, want 958", len(lines))
	}
	for _, line := range lines {
		fields := strings.Split(line, ",")
		var position [9]engine.Mark
		for i := range position {
			position[i] = map[string]engine.Mark{"x": engine.X, "o": engine.O}[fields[i]]
		}
		status := wholeTree().positions[position]
		if status == engine.InProgress || (status == engine.XWon) != (fields[9] == "positive") {
			t.Errorf("%s: %v", line, status)
		}
	}
}

// A gomocupGame is a line of Gomocup's data.
type gomocupGame struct {
	Size             int
	Moves, Forbidden [][2]int
	Winner           string
}

// playGomocup plays each game of a file, of which there must be some number.
func playGomocup(t *testing.T, name string, games int, variant engine.Variant, check func(gomocupGame, *engine.Game)) {
	lines := slices.Collect(strings.Lines(outsideData(t, name)))
	if len(lines) != games {
		t.Fatalf("%s has %d games, want %d", name, len(lines), games)
	}
	for i, line := range lines {
		var record gomocupGame
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		g := played(t, engine.Rules{Size: record.Size, WinLength: 5, Variant: variant}, "")
		for _, m := range record.Moves {
			if err := g.Play(g.Turn(), engine.Cell{m[0], m[1]}); err != nil {
				t.Fatalf("%s, game %d: %v", name, i+1, err)
			}
		}
		check(record, g)
	}
}

// The games and their results are those of the Gomocup tournament.
func TestGomocupGames(t *testing.T) {
	check := func(record gomocupGame, g *engine.Game) {
		if want := map[string]engine.Status{"X": engine.XWon, "O": engine.OWon, "DRAW": engine.Draw}[record.Winner]; g.Status() != want {
			t.Errorf("%v after %v, want %v", g.Status(), g.Moves(), want)
		}
	}
	playGomocup(t, "gomocup-freestyle.jsonl", 100, engine.Freestyle, check)
	playGomocup(t, "gomocup-renju.jsonl", 80, engine.Renju, check)
}

// The positions are from Gomocup's games, and two other programs agree on their labels.
func TestGomocupForbiddenCells(t *testing.T) {
	playGomocup(t, "renju-forbidden.jsonl", 118, engine.Renju, func(record gomocupGame, g *engine.Game) {
		same := func(c engine.Cell, want [2]int) bool { return c == engine.Cell{want[0], want[1]} }
		if got := g.ForbiddenCells(); !slices.EqualFunc(got, record.Forbidden, same) {
			t.Errorf("%v after %v, want %v", got, g.Moves(), record.Forbidden)
		}
	})
}

// outsideData reads a file from the folder that TICTACTOE_TESTDATA names, or else
// from shared/data beside the checkout. Where either exists, the file must be in it.
func outsideData(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("TICTACTOE_TESTDATA")
	if dir == "" {
		dir = filepath.Join("..", "..", "shared", "data")
		if _, err := os.Stat(dir); err != nil {
			t.Skip("needs third-party data: set TICTACTOE_TESTDATA to its folder")
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
