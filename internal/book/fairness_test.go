package book_test

import (
	"flag"
	"math"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
)

var thinkTime = flag.Duration("think", 0, "run Expert self-play from every opening, with this think time per move")

// rounds is the number of times that each opening is played. One round measures X's score only to within about
// 6 percentage points, which is too imprecise for the range that counts as fair.
const rounds = 4

func TestOpeningsAreFairInSelfPlay(t *testing.T) {
	skipWithoutThinkTime(t)
	for _, variant := range variants {
		t.Run(variant.String(), func(t *testing.T) {
			t.Parallel()
			rules := match.Rules{Size: 15, WinLength: match.FairWinLength, Variant: variant}
			var openings [][]engine.Cell
			for range rounds {
				openings = append(openings, book.ChooseMany(rules.Board(), math.MaxInt)...)
			}
			checkSelfPlay(t, rules, openings)
		})
	}
}

func TestGeneratedOpeningsAreFairInSelfPlay(t *testing.T) {
	skipWithoutThinkTime(t)
	for _, variant := range variants {
		t.Run(variant.String(), func(t *testing.T) {
			t.Parallel()
			rules := match.Rules{Size: 15, WinLength: match.FairWinLength, Variant: variant}
			checkSelfPlay(t, rules, generate(t, rules.Board(), 1, nil, rounds*book.Size(rules.Board())))
		})
	}
}

func skipWithoutThinkTime(t *testing.T) {
	t.Helper()
	if *thinkTime == 0 {
		t.Skip("takes many minutes: run go test ./internal/book -think 10ms -timeout 2h")
	}
}

// checkSelfPlay plays each opening once, and checks that X scores about half of the points.
func checkSelfPlay(t *testing.T, rules match.Rules, openings [][]engine.Cell) {
	t.Helper()
	expert := bot.Player{Level: bot.Expert, ThinkTime: *thinkTime}
	results := map[engine.Status]int{}
	for _, opening := range openings {
		game, err := rules.Start(opening)
		for err == nil && game.Status() == engine.InProgress {
			var cell engine.Cell
			if cell, err = expert.Move(t.Context(), game); err == nil {
				err = game.Play(game.Turn(), cell)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		results[game.Status()]++
	}
	share := (float64(results[engine.XWon]) + float64(results[engine.Draw])/2) / float64(len(openings))
	t.Logf("X scored %.1f%%: %v", 100*share, results)
	if share < 0.45 || share > 0.55 {
		t.Errorf("got a score of %.1f%% for X, want 45%% to 55%%", 100*share)
	}
}
