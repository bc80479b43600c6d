package record_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A refereedGame is a JSON Lines game as another program would write it, with the result from that program's referee.
type refereedGame struct {
	Source    string   `json:"source"`
	Size      int      `json:"size"`
	WinLength int      `json:"win_length"`
	Moves     [][2]int `json:"moves"`
	Winner    string   `json:"winner"`
}

// checkAgainstReferee reads games in JSON Lines, and checks that the moves of each game produce its recorded result.
// It returns the number of games with each result.
func checkAgainstReferee(t *testing.T, text string, count int) (results map[string]int) {
	t.Helper()
	games := must.Do(record.Read(strings.NewReader(text), record.ReadOptions{Variant: new(engine.Freestyle)}))(t)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	must.Equal(t, "the numbers of games and lines", []int{len(games), len(lines)}, []int{count, count})
	results = map[string]int{}
	for i, g := range games {
		var stated refereedGame
		must.NoError(t, json.Unmarshal([]byte(lines[i]), &stated))
		want, known := map[string]match.Result{
			"X":    {Outcome: match.XWon, Reason: match.Line},
			"O":    {Outcome: match.OWon, Reason: match.Line},
			"DRAW": {Outcome: match.Drawn, Reason: match.BoardFull},
		}[stated.Winner]
		if !known || g.Note != "" || g.Result != want || len(g.Moves) != len(stated.Moves) {
			t.Errorf("game %d: got %s, want %+v after %d moves", i+1, summary(g), want, len(stated.Moves))
		}
		results[stated.Winner]++
	}
	return results
}

// The games and their results come from the Gomocup tournament.
func TestGomocupResultsMatchReferee(t *testing.T) {
	dir := os.Getenv("TICTACTOE_TESTDATA")
	if dir == "" {
		t.Skip("needs third-party data: set TICTACTOE_TESTDATA to its directory")
	}
	checkAgainstReferee(t, string(must.Do(os.ReadFile(filepath.Join(dir, "gomocup-freestyle.jsonl")))(t)), 100)
}

func TestRandomGameResultsMatchIndependentReferee(t *testing.T) {
	const count = 120
	var text strings.Builder
	overlines := 0
	for seed := range count {
		size := []int{6, 15, 20}[seed%3] // Random games on the smallest board are often drawn.
		game, lastLine := playRandomGame(size, uint64(seed))
		must.NoError(t, json.NewEncoder(&text).Encode(game))
		if lastLine > game.WinLength {
			overlines++
		}
	}
	results := checkAgainstReferee(t, text.String(), count)
	if min(results["X"], results["O"], results["DRAW"], overlines) < 5 {
		t.Errorf("got results %v and %d overlines, want at least 5 of each", results, overlines)
	}
}

// playRandomGame plays a random game of freestyle gomoku without using package engine. It also returns the length of
// the longest line through the last move.
func playRandomGame(size int, seed uint64) (game refereedGame, lastLine int) {
	game = refereedGame{Source: fmt.Sprint("seed ", seed), Size: size, WinLength: 5, Winner: "DRAW"}
	board := map[[2]int]string{}
	for i, index := range rand.New(rand.NewPCG(seed, 0)).Perm(size * size) {
		cell, side := [2]int{index / size, index % size}, []string{"X", "O"}[i%2]
		board[cell] = side
		game.Moves = append(game.Moves, cell)
		if lastLine = longestLine(board, cell); lastLine >= game.WinLength {
			game.Winner = side
			break
		}
	}
	return game, lastLine
}

func longestLine(board map[[2]int]string, through [2]int) (longest int) {
	stonesToward := func(rowStep, colStep int) (n int) {
		for board[[2]int{through[0] + (n+1)*rowStep, through[1] + (n+1)*colStep}] == board[through] {
			n++
		}
		return n
	}
	for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		longest = max(longest, 1+stonesToward(d[0], d[1])+stonesToward(-d[0], -d[1]))
	}
	return longest
}
