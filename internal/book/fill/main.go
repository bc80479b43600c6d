// Command fill makes one variant's part of the book, which takes some minutes. In the folder of package book:
//
//	go run ./fill renju > renju.txt
//
// It draws a few marks at random, and keeps them if ever longer searches all find them even.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
)

// boardSize is that of the board on which openings are judged.
const boardSize = 15

// lengths are taken in turn. Each side is to move in half of them, so that any
// error in what the search makes of the move favours neither.
var lengths = []int{3, 4, 5, 4}

// Each look is longer and allows less of a lead than the one before, so that most openings are dropped cheaply.
var looks = []struct {
	time time.Duration
	lead float64
}{{2 * time.Millisecond, 0.15}, {15 * time.Millisecond, 0.10}, {80 * time.Millisecond, 0.08}, {300 * time.Millisecond, 0.06}}

// even is the share that the search expects for X in openings that play out evenly. It is found by
// Expert's games against itself, in which X took 42% where a half was expected, and 60% where 0.6 was.
const even = 0.545

func main() {
	count := flag.Int("count", 300, "how many openings to find")
	flag.Parse()
	variants := []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}
	chosen := slices.IndexFunc(variants, func(v engine.Variant) bool { return v.String() == flag.Arg(0) })
	if chosen < 0 {
		log.Fatalf("give one of the variants %v", variants)
	}
	rules := engine.Rules{Size: boardSize, WinLength: match.FairWinLength, Variant: variants[chosen]}
	tried := map[string]bool{}
	for found := 0; found < *count; {
		pattern := randomPattern(lengths[found%len(lengths)])
		if tried[picture(pattern)] {
			continue
		}
		for symmetry := range book.Symmetries {
			tried[picture(pattern.Turned(symmetry))] = true
		}
		game, err := engine.Arrange(rules, pattern.On(boardSize))
		if err != nil {
			log.Fatal(err)
		}
		if looksEven(game) {
			fmt.Println(strings.Trim(fmt.Sprint(pattern), "[]"))
			found++
		}
	}
}

func randomPattern(marks int) (pattern book.Pattern) {
	for _, n := range rand.Perm(book.Side * book.Side)[:marks] {
		pattern = append(pattern, engine.Cell{Row: n / book.Side, Col: n % book.Side})
	}
	return pattern
}

// picture is the same for two patterns if they differ only in the order of their moves.
func picture(pattern book.Pattern) string {
	cells := make([]byte, book.Side*book.Side)
	for i, c := range pattern {
		cells[c.Row*book.Side+c.Col] = "XO"[i%2]
	}
	return string(cells)
}

// looksEven reports whether each side can expect about half of the points.
func looksEven(opening *engine.Game) bool {
	for _, look := range looks {
		analysis, err := bot.Analyze(context.Background(), opening, look.time)
		if err != nil {
			log.Fatal(err)
		}
		if math.Abs(analysis.XShare-even) > look.lead {
			return false
		}
	}
	return true
}
