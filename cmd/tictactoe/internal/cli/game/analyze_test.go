package game_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const (
	// edgeReply is a game in which O answers the center on an edge, which loses.
	edgeReply = `{"id":"g1","x":"ada","o":"bo","size":3,"moves":[[1,1],[0,1],[0,0],[2,2],[1,0],[2,0],[1,2]]}` + "\n"
	// undecidedGomoku has no position that can be proved, so its analysis uses all of --move-time.
	undecidedGomoku = `{"size":15,"moves":[[7,7]]}` + "\n"
)

type analyzedGame struct {
	Game                     int
	ID, X, O, Winner, Reason string
	Size                     int
	Error                    string
	LosingMove               int `json:"losing_move"`
	Analysis                 []analyzedMove
}

type analyzedMove struct {
	Move                           int
	Mark, Player, Verdict, Comment string
	Cell                           [2]int
	CellName                       string `json:"cell_name"`
	Opening                        bool
	Before, After                  analyzedPosition
}

type analyzedPosition struct {
	XShare       float64 `json:"x_share"`
	Proved       string
	BestMove     []int  `json:"best_move"`
	BestMoveName string `json:"best_move_name"`
	Line         [][2]int
}

// analyzedGames parses a command's output, which must have one JSON object on each line.
func analyzedGames(t *testing.T, c *clitest.Command) (games []analyzedGame) {
	t.Helper()
	for line := range strings.Lines(c.Stdout.String()) {
		var game analyzedGame
		must.NoError(t, json.Unmarshal([]byte(line), &game))
		games = append(games, game)
	}
	return games
}

func (g analyzedGame) verdicts() map[int]string {
	verdicts := map[int]string{}
	for _, move := range g.Analysis {
		if move.Verdict != "" {
			verdicts[move.Move] = move.Verdict
		}
	}
	return verdicts
}

func TestAnalyzeJSONDescribesGame(t *testing.T) {
	sh := clitest.NewShell(t).WithInput(edgeReply)
	run := sh.Run("analyze - --json")
	run.Stderr.Equals("")
	game := analyzedGames(t, run)[0]
	blunder, last := game.Analysis[1], game.Analysis[6]
	game.Analysis = nil
	must.Equal(t, "the game", game, analyzedGame{
		Game: 1, ID: "g1", X: "ada", O: "bo", Winner: "X", Reason: "LINE", Size: 3, LosingMove: 2,
	})
	if best := blunder.Before.BestMoveName; !slices.Contains([]string{"a1", "a3", "c1", "c3"}, best) {
		t.Errorf("the best reply to the center is %q, want a corner", best)
	}
	sh.Run("analyze -").Stdout.Contains(blunder.Comment)
	must.Equal(t, "the comment", blunder.Comment,
		"Move 2, O at a2, was the losing move: "+blunder.Before.BestMoveName+" would have held the draw.")
	must.Equal(t, "the mover", blunder.Mark+" "+blunder.Player, "O bo")
	must.Equal(t, "the last move", last, analyzedMove{
		Move: 7, Mark: "X", Player: "ada", Cell: [2]int{1, 2}, CellName: "b3",
		Before: analyzedPosition{
			XShare: 1, Proved: "X", BestMove: []int{1, 2}, BestMoveName: "b3", Line: [][2]int{{1, 2}},
		},
		After: analyzedPosition{XShare: 1, Proved: "X"},
	})

	// The output is still a record of the game.
	sh.WithInput(run.Stdout.String()).Run("export - --format jsonl").Stdout.
		Equals(sh.Run("export - --format jsonl").Stdout.String())
}

func TestAnalyzeJSONFindsKnownBlunders(t *testing.T) {
	for name, test := range map[string]struct {
		moves string
		// proved is the result with perfect play after each move.
		proved   string
		verdicts map[int]string
	}{
		"perfect play": {"b2 a1 a3 c1 b1 b3 a2 c2 c3", "DRAW DRAW DRAW DRAW DRAW DRAW DRAW DRAW DRAW", nil},
		"O loses":      {"b2 a2 a1 c3 b1 c1 b3", "DRAW X X X X X X", map[int]string{2: "LOSING_MOVE"}},
		"X loses":      {"a1 b2 a2 a3 b1 c1", "DRAW DRAW DRAW DRAW O O", map[int]string{5: "LOSING_MOVE"}},
		"X misses the win": {
			"b2 a2 c2", "DRAW X DRAW", map[int]string{2: "LED_TO_LOST_POSITION", 3: "MISSED_FORCED_WIN"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			game := analyzedGames(t, clitest.NewShell(t).WithInput(test.moves).Run("analyze - --json"))[0]
			must.Equal(t, "the verdicts", game.verdicts(), test.verdicts)
			var proved []string
			for i, move := range game.Analysis {
				proved = append(proved, move.After.Proved)
				want := map[string]float64{"X": 1, "DRAW": 0.5, "O": 0}[move.After.Proved]
				must.Equal(t, "X's share", move.After.XShare, want)
				if i > 0 {
					must.Equal(t, "the position before a move", move.Before, game.Analysis[i-1].After)
				}
			}
			must.Equal(t, "the proved results", strings.Join(proved, " "), test.proved)
		})
	}
}

func TestAnalyzeJSONDoesNotBlameOpening(t *testing.T) {
	const lostOpening = "(;SZ[3];B[bb]C[opening move];W[ba]C[opening move];B[aa];W[cc];B[ab];W[ac];B[cb])"
	game := analyzedGames(t, clitest.NewShell(t).WithInput(lostOpening).Run("analyze - --json"))[0]
	must.Equal(t, "the verdicts", game.verdicts(), nil)
	must.Equal(t, "the losing move", game.LosingMove, 0)
	must.Equal(t, "the result of the opening", game.Analysis[1].After.Proved, "X")
	for _, move := range game.Analysis {
		must.Equal(t, fmt.Sprintf("whether move %d is in the opening", move.Move), move.Opening, move.Move <= 2)
	}
}

func TestAnalyzeJSONKeepsRowsAndColumnsApart(t *testing.T) {
	// X has c3 to f3 and O has b3, so only g3 completes the line. X plays k10 instead.
	sh := clitest.NewShell(t).WithInput("c3 b3 d3 o15 e3 m15 f3 o12 k10 g3")
	game := analyzedGames(t, sh.Run("analyze - --json --gomoku --notation gomoku --move-time 1ms"))[0]
	missed := game.Analysis[8]
	must.Equal(t, "the cell", missed.Cell, [2]int{5, 10})
	must.Equal(t, "the cell's name", missed.CellName, "k10")
	must.Equal(t, "the position before the move", missed.Before, analyzedPosition{
		XShare: 1, Proved: "X", BestMove: []int{12, 6}, BestMoveName: "g3", Line: [][2]int{{12, 6}},
	})
}

func TestAnalyzeJSONPrintsEveryGameInOrder(t *testing.T) {
	sh := clitest.NewShell(t)
	const quickGames = 100
	sh.WriteFile("games.jsonl", undecidedGomoku+strings.Repeat(edgeReply, quickGames))
	games := analyzedGames(t, sh.Run("analyze games.jsonl --json --move-time 50ms"))
	must.Equal(t, "the number of games", len(games), 1+quickGames)
	must.Equal(t, "the moves of the first game", len(games[0].Analysis), 1)
	for i, game := range games {
		must.Equal(t, "the game's number", game.Game, i+1)
	}

	games = analyzedGames(t, sh.Run("analyze games.jsonl --json --game 7"))
	must.Equal(t, "the number of selected games", len(games), 1)
	must.Equal(t, "the selected game's number", games[0].Game, 7)
	sh.Misuse("analyze games.jsonl").Contains("101 games: choose one with --game, or analyze them all with --json")
}

func TestAnalyzeJSONContinuesAfterGameThatCannotBeAnalyzed(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("games.jsonl", `{"size":3,"moves":[]} {"size":65,"moves":[[0,0]]}`+edgeReply)
	run := sh.Start("analyze games.jsonl --json").Wait(cli.ExitFailure)
	run.Stderr.Contains("2 of 3 games could not be analyzed", "game 1: the game has no moves", "game 2: the board is")
	run.Stdout.Contains(`"analysis":[]`)
	var problems []string
	games := analyzedGames(t, run)
	for _, game := range games {
		problems = append(problems, game.Error)
	}
	must.Equal(t, "the errors", problems, []string{
		"the game has no moves", "the board is too large for the computer: the maximum size is 64x64", "",
	})
	must.Equal(t, "the last game's losing move", games[2].LosingMove, 2)
}

func TestAnalyzeJSONRejectsGameInProgressOnServer(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	host := sh.Start("new")
	id := host.GameID()
	sh.Start("join %s --name bo", id).Stdout.Match("bo")
	sh.Run("move %s b2 --name ada", id)
	game := analyzedGames(t, sh.Start("analyze %s --json", id).Wait(cli.ExitFailure))[0]
	must.Equal(t, "the error", game.Error, "cannot analyze a game that is still being played")
	must.Equal(t, "the analysis", game.Analysis, nil)

	sh.Run("resign %s --name bo", id)
	game = analyzedGames(t, sh.Run("analyze %s --json", id))[0]
	must.Equal(t, "the game", []string{game.ID, game.Winner, game.Reason}, []string{id, "X", "RESIGNATION"})
	must.Equal(t, "the analyzed moves", len(game.Analysis), 1)
}

func TestAnalyzeJSONStreamsUntilInterrupted(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("games.jsonl", edgeReply+strings.Repeat(undecidedGomoku, 100))
	run := sh.Start("analyze games.jsonl --json --move-time 1h")
	run.Stdout.Match(`"game":1,.*\n`)
	run.Interrupt().Wait(cli.ExitFailure).Stderr.Equals("tictactoe: interrupted\n")
	must.Equal(t, "the number of games", len(analyzedGames(t, run)), 1)
}
