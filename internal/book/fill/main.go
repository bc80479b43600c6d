// Command fill generates the opening book for one variant, which takes several minutes. Run it in the
// directory of package book:
//
//	go run ./fill renju > renju.txt
//
// It places a few marks at random, and keeps the opening if a series of increasingly long searches all evaluate it as
// balanced. The searches are limited by nodes, so the output does not depend on the machine's speed.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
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

// checks lists the searches that an opening must pass.
var checks = []bot.BalanceCheck{
	{Nodes: 500, Tolerance: 0.12},
	{Nodes: 4000, Tolerance: 0.08},
	{Nodes: 25_000, Tolerance: 0.06},
	{Nodes: 120_000, Tolerance: 0.05},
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
		balanced, err := bot.IsBalanced(context.Background(), game, checks)
		if err != nil {
			log.Fatal(err)
		}
		if balanced {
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
