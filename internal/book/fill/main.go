// Command fill generates the opening book for one variant, which takes several minutes. Run it in the
// directory of package book:
//
//	go run ./fill renju > renju.txt
//
// It places a few marks at random, and keeps the opening if a series of increasingly long searches
// all evaluate it as balanced.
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

// boardSize is the size of the board on which openings are evaluated.
const boardSize = 15

// lengths lists the numbers of moves that successive openings have. Each side is to move in half of the openings,
// so that any error in the search's estimate of the value of moving next favors neither side.
var lengths = []int{3, 4, 5, 4}

// stages lists the searches that an opening must pass. It passes if its XShare differs from balancedShare by at most
// the stage's tolerance. Each stage is longer and stricter than the previous one, so that most openings are
// rejected cheaply.
var stages = []struct {
	time      time.Duration
	tolerance float64
}{
	{2 * time.Millisecond, 0.15},
	{15 * time.Millisecond, 0.10},
	{80 * time.Millisecond, 0.08},
	{300 * time.Millisecond, 0.06},
}

// balancedShare is the XShare that the search reports for openings in which X really scores 50%. It is interpolated
// from Expert self-play: X scored 42% when the search predicted 0.5, and 60% when it predicted 0.6.
const balancedShare = 0.545

func main() {
	count := flag.Int("count", 300, "number of openings to generate")
	flag.Parse()
	variants := []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}
	chosen := slices.IndexFunc(variants, func(v engine.Variant) bool { return v.String() == flag.Arg(0) })
	if chosen < 0 {
		log.Fatalf("the argument must be one of the variants %v", variants)
	}
	rules := engine.Rules{Size: boardSize, WinLength: match.FairWinLength, Variant: variants[chosen]}
	sampler := book.NewSampler(boardSize, rand.Uint64())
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
		analysis, err := bot.Analyze(context.Background(), opening, stage.time)
		if err != nil {
			log.Fatal(err)
		}
		if math.Abs(analysis.XShare-balancedShare) > stage.tolerance {
			return false
		}
	}
	return true
}
