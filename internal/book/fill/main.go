// Command fill generates the opening book for one variant, which takes several minutes. Run it in the
// directory of package book:
//
//	go run ./fill renju > renju.txt
//
// It places a few marks at random, and keeps the opening if a series of increasingly long searches all evaluate it as
// balanced. The searches are limited by nodes, so the output is the same on every machine.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
)

// boardSize is the size of the board on which openings are evaluated.
const boardSize = 15

// lengths lists the numbers of moves that successive openings have. Each side is to move in half of the openings,
// so that any error in the search's estimate of the value of moving next favors neither side.
var lengths = []int{3, 4, 5, 4}

// stages lists the searches that an opening must pass. It passes if X's expected score differs from one half by at
// most the stage's tolerance. Each stage is longer and stricter than the previous one, so that most openings are
// rejected cheaply.
var stages = []struct {
	nodes     int
	tolerance float64
}{
	{500, 0.12},
	{4000, 0.08},
	{25_000, 0.06},
	{120_000, 0.05},
}

func main() {
	count := flag.Int("count", 300, "number of openings to generate")
	flag.Parse()
	variants := []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}
	chosen := slices.IndexFunc(variants, func(v engine.Variant) bool { return v.String() == flag.Arg(0) })
	if chosen < 0 {
		log.Fatalf("the argument must be one of the variants %v", variants)
	}
	rules := engine.Rules{Size: boardSize, WinLength: match.FairWinLength, Variant: variants[chosen]}
	sampler := book.NewSampler(boardSize, uint64(chosen))
	for found := 0; found < *count; {
		opening := sampler.Next(lengths[found%len(lengths)])
		if opening == nil {
			log.Fatalf("only %d openings were found", found)
		}
		game, err := engine.Arrange(rules, opening)
		if err != nil {
			log.Fatal(err)
		}
		if isBalanced(game) {
			fmt.Println(strings.Trim(fmt.Sprint(patternOf(opening)), "[]"))
			found++
		}
	}
}

// patternOf is the inverse of Pattern.On.
func patternOf(opening []engine.Cell) (pattern book.Pattern) {
	const margin = (boardSize - book.PatternSize) / 2
	for _, c := range opening {
		pattern = append(pattern, engine.Cell{Row: c.Row - margin, Col: c.Col - margin})
	}
	return pattern
}

// isBalanced reports whether each side can expect to score about half of the points.
func isBalanced(opening *engine.Game) bool {
	for _, stage := range stages {
		share, err := bot.Estimate(context.Background(), opening, stage.nodes)
		if err != nil {
			log.Fatal(err)
		}
		if math.Abs(share-0.5) > stage.tolerance {
			return false
		}
	}
	return true
}
