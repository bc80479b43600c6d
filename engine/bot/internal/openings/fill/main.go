// Command fill generates the Swap2 book for one variant, which takes a few minutes. Run it in the directory of package
// openings:
//
//	go run ./fill -count 64 renju > renju.txt
//
// It places three stones at random, and keeps the position if a series of increasingly long searches all evaluate it
// as balanced. The searches are limited by nodes, so the output does not depend on the machine's speed.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/engine/bot/internal/openings"
)

// checks lists the searches that a position must pass. The last is about as long as Expert's search for a move.
var checks = []bot.BalanceCheck{
	{Nodes: 500, Tolerance: 0.10},
	{Nodes: 3000, Tolerance: 0.06},
	{Nodes: 15_000, Tolerance: 0.04},
	{Nodes: 50_000, Tolerance: 0.04},
	{Nodes: 200_000, Tolerance: 0.04},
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
		balanced, err := bot.IsBalanced(context.Background(), game, checks)
		if err != nil {
			log.Fatal(err)
		}
		if balanced {
			fmt.Println(stones[0], stones[1], stones[2])
			found++
		}
	}
}
