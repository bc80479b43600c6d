//go:build !race

package python

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var (
	positionCount = flag.Int("positions", 30, "the number of decided positions of each kind in which to choose a side")
	thinkTime     = flag.Duration("think", 0, "run Expert self-play from the default openings, with this time per move")
)

var tournamentGomoku = engine.Rules{Size: 15, WinLength: 5, Variant: engine.Exact}

// stones lists moves as rows and columns.
type stones [][2]int

func (s stones) play(t *testing.T) *engine.Game {
	game := must.Do(engine.New(tournamentGomoku))(t)
	for _, stone := range s {
		if err := game.Play(game.Turn(), engine.Cell{Row: stone[0], Col: stone[1]}); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// defaultActions returns what the package's default_opening does in each position.
func defaultActions[Action any](t *testing.T, positions []stones) (actions []Action) {
	cmd := pythonCommand(t, "-c", `import json, random, sys
from tictactoe import Board, OpeningTurn, default_opening
random.seed(1)
boards = [Board(15, 5, "exact", moves=moves or []) for moves in json.load(sys.stdin)]
print(json.dumps([default_opening(OpeningTurn(board)) for board in boards]))`)
	cmd.Stdin = bytes.NewReader(must.Do(json.Marshal(positions))(t))
	if err := json.Unmarshal(must.Do(cmd.Output())(t), &actions); err != nil {
		t.Fatal(err)
	}
	return actions
}

// randomStones scatters stones over a square that has a random size and place.
func randomStones(random *rand.Rand, count int) (s stones) {
	spans := []int{4, 6, 9, tournamentGomoku.Size}
	span := spans[random.IntN(len(spans))]
	top, left := random.IntN(tournamentGomoku.Size-span+1), random.IntN(tournamentGomoku.Size-span+1)
	for _, i := range random.Perm(span * span)[:count] {
		s = append(s, [2]int{top + i/span, left + i%span})
	}
	return s
}

// decidedPositions returns random positions in which the computer gives one side at least 75%, and those sides.
func decidedPositions(t *testing.T, stoneCount int) (positions []stones, favorites []string) {
	const nodes = 30_000
	random := rand.New(rand.NewPCG(1, uint64(stoneCount)))
	for len(positions) < *positionCount {
		position := randomStones(random, stoneCount)
		xShare := must.Do(bot.Estimate(t.Context(), position.play(t), nodes))(t)
		if math.Abs(xShare-0.5) < 0.25 {
			continue
		}
		favorite := "O"
		if xShare > 0.5 {
			favorite = "X"
		}
		positions, favorites = append(positions, position), append(favorites, favorite)
	}
	return positions, favorites
}

func TestDefaultOpeningTakesTheBetterSide(t *testing.T) {
	testenv.Long(t)
	for _, stoneCount := range []int{3, 5} {
		t.Run(fmt.Sprintf("%d stones", stoneCount), func(t *testing.T) {
			t.Parallel()
			positions, favorites := decidedPositions(t, stoneCount)
			agreed, favoriteCounts := 0, map[string]int{}
			for i, side := range defaultActions[string](t, positions) {
				favoriteCounts[favorites[i]]++
				if side == favorites[i] {
					agreed++
				}
			}
			t.Logf("took the better side in %d of %d positions, which favor %v", agreed, len(positions), favoriteCounts)
			if want := len(positions) * 8 / 10; agreed < want {
				t.Errorf("got the better side in %d positions, want at least %d", agreed, want)
			}
		})
	}
}

func TestDefaultOpeningsAreEvenInSelfPlay(t *testing.T) {
	if *thinkTime == 0 {
		t.Skip("takes several minutes: run go test ./sdk/python -run SelfPlay -v -think 10ms")
	}
	const games = 200
	expert := bot.Player{Level: bot.Expert, ThinkTime: *thinkTime}
	results := map[engine.Status]int{}
	for _, opening := range defaultActions[stones](t, make([]stones, games)) {
		game := opening.play(t)
		for game.Status() == engine.InProgress {
			if err := game.Play(game.Turn(), must.Do(expert.Move(t.Context(), game))(t)); err != nil {
				t.Fatal(err)
			}
		}
		results[game.Status()]++
	}
	share := (float64(results[engine.XWon]) + float64(results[engine.Draw])/2) / games
	t.Logf("X scored %.1f%%: %v", 100*share, results)
	if share < 0.4 || share > 0.6 {
		t.Errorf("got a score of %.1f%% for X, want 40%% to 60%%", 100*share)
	}
}
