// Command fill generates the Swap2 book for one variant, which takes a few minutes. Run it in the directory of package
// openings:
//
//	go run ./fill -count 64 renju > renju.txt
//
// It places three stones at random, and keeps the position if a series of increasingly long searches all evaluate it
// as balanced. The searches are limited by nodes, so the output is the same on every machine.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/engine/bot/internal/openings"
)

// stages lists the searches that a position must pass. Each is longer and stricter than the previous one, so that
// most positions are rejected cheaply. The last is about as long as Expert's search for a move.
var stages = []struct {
	nodes     int
	tolerance float64
}{
	{500, 0.10},
	{3000, 0.06},
	{15_000, 0.04},
	{50_000, 0.04},
	{200_000, 0.04},
}

func main() {
	count := flag.Int("count", 64, "number of positions to generate")
	flag.Parse()
	variants := []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}
	chosen := slices.IndexFunc(variants, func(v engine.Variant) bool { return v.String() == flag.Arg(0) })
	if chosen < 0 {
		log.Fatalf("the argument must be one of the variants %v", variants)
	}
	rules := engine.Rules{Size: openings.BookSize, WinLength: openings.BookWinLength, Variant: variants[chosen]}
	random := rand.New(rand.NewPCG(uint64(chosen), 0))
	tried := map[openings.Key]bool{}
	for found := 0; found < *count; {
		stones := openings.Random(rules.Size, random)
		key := openings.KeyOf(stones)
		if tried[key] {
			continue
		}
		tried[key] = true
		game, err := engine.Arrange(rules, stones)
		if err != nil {
			log.Fatal(err)
		}
		if isBalanced(game) {
			fmt.Println(stones[0], stones[1], stones[2])
			found++
		}
	}
}

// isBalanced reports whether each side can expect to score about half of the points.
func isBalanced(game *engine.Game) bool {
	for _, stage := range stages {
		share, err := bot.Estimate(context.Background(), game, stage.nodes)
		if err != nil {
			log.Fatal(err)
		}
		if math.Abs(share-0.5) > stage.tolerance {
			return false
		}
	}
	return true
}
