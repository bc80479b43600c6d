package game_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const (
	twoGames = "(;SZ[3]PB[=1+1]PW[bo];B[aa]C[1500ms];W[ab];B[ba];W[bb];B[ca])\n(;SZ[3];B[bb])\n"

	twoGamesAsCSV = "id,started,x,o,result,reason,size,win_length,clock_s,increment_s,move_count,moves,times_ms," +
		"illegal_move,round,variant,opening_move_count,played_result,played_reason,opening_rule,opener\n" +
		",,'=1+1,bo,X,LINE,3,3,,,5,a1 b1 a2 b2 a3,1500 0 0 0 0,,,freestyle,0,,,,\n" +
		",,,,,,3,3,,,1,b2,0,,,freestyle,0,,,,\n"
)

func TestExportConvertsAFile(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("two.sgf", twoGames)
	export := sh.Run("export two.sgf --format csv")
	export.Stdout.Equals(twoGamesAsCSV)
	export.Stderr.Contains("Game 2: The record ends before either side has 3 in a row")
	sh.Run("export two.sgf --game 2").Stderr.Contains("Game 2: The record ends")

	sh.Run("export two.sgf --game 1 --output one.psq")
	sh.Run("replay one.psq").Stdout.Contains(`"=1+1" (X) won with the line from a1 to a3`)
}

func TestExportPreventsDataLoss(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("two.sgf", twoGames)
	sh.Misuse("export two.sgf --output two.sgf --force").Contains("must not be the source file")
	sh.Fail("export two.sgf --format psq --output both.psq").Contains("only one game, not 2")
	must.Equal(t, "the files", must.Do(filepath.Glob("*"))(t), []string{"two.sgf"})

	sh.WriteFile("other.sgf", "precious")
	t.Setenv("TICTACTOE_FORCE", "yes")
	sh.Fail("export two.sgf --output other.sgf").Contains("other.sgf already exists", "--force")
	must.Equal(t, "the file", sh.ReadFile("other.sgf"), "precious")
	sh.Run("export two.sgf --output other.sgf --force")
	must.Equal(t, "the games in the file", strings.Count(sh.ReadFile("other.sgf"), "(;FF[4]"), 2)
}

func TestContinueGameFromFile(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("two.sgf", twoGames)
	sh.Run("replay two.sgf").Stdout.Contains("game 1 of 2")
	sh.Misuse("play --from two.sgf").Contains("contains 2 games: choose one with --game")
	sh.Misuse("play --from two.sgf --game 1").Contains("over at move 5: choose an earlier move with --move")
	sh.Run("play --from two.sgf --game 1 --move 3 --computer easy").Stdout.Contains("Your move (O)")

	fromInput := sh.WithInput("b2 a1").Run("play --from -")
	fromInput.Stdout.Contains("Player 2 (O) played a1.")
	fromInput.Stderr.Lacks("closed")
}

func TestMoveListUsesBoardAndNotationFlags(t *testing.T) {
	sh := clitest.NewShell(t)
	const moves = "# From a book\n1. h8 2. i10e2\n"
	sh.WriteFile("list.txt", moves)
	sh.Fail("replay list.txt").Match(`list.txt: line 2: h8 is off the board \(3x3\).*--gomoku`)
	sh.WithInput(moves).Run("export - --gomoku --notation gomoku --format jsonl").Stdout.
		Contains(`"moves":[[7,7],[5,8],[13,4]]`)
	sh.Fail("replay missing.sgf").Contains("missing.sgf: no such file")
}

func TestExportKeepsVariant(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("moves.txt", "g6 a1 g7 a3 e8 a5 f8 a7 g8") // The last move makes two open threes.
	for _, format := range []string{"sgf", "psq", "jsonl"} {
		sh.Run("export moves.txt --variant renju --output game.%s", format)
		sh.Run("replay game.%s", format).Stdout.Contains("15x15, renju", "X made the illegal move g8")
	}
}

func TestReplayNamesAnIllegalMoveWithoutItsCell(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("game.jsonl", `{"size":15,"winner":"X","reason":"ILLEGAL_MOVE","moves":[[7,7]]}`)
	sh.Run("replay game.jsonl").Stdout.Contains("won: O made an illegal move.")
}

func TestAnalyzeFindsLosingMove(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WriteFile("moves.txt", "b2 a2 a1 c3 b1 c1 b3") // O answers the center on an edge, which loses.
	sh.Run("analyze moves.txt").Stdout.Contains(
		"  1. X b2   [##########          ] drawn",
		"Move 2, O at a2, was the losing move",
		"The forced win after move 2: ",
	)
	sh.Fail("analyze moves.txt --size 65").Contains("too large for the computer")
}
