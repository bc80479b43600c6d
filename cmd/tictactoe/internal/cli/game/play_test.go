package game_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const afterOneMove = `Player 1 (X) against Player 2 (O): 3x3, 3 in a row.

    1   2   3
  ┌───┬───┬───┐
a │   │   │   │
  ├───┼───┼───┤
b │   │   │   │
  ├───┼───┼───┤
c │   │   │   │
  └───┴───┴───┘

Type a row letter and a column number, such as b2. Commands: board, moves, draw, undo, save, resign, quit.
Player 1 (X) to move.

    1   2   3
  ┌───┬───┬───┐
a │   │   │   │
  ├───┼───┼───┤
b │   │(X)│   │
  ├───┼───┼───┤
c │   │   │   │
  └───┴───┴───┘

Player 1 (X) played b2.
`

// everyCell lets a player finish any game of tic-tac-toe, because a cell that is taken is skipped.
const everyCell = "a1 a2 a3 b1 b2 b3 c1 c2 c3"

func TestInvalidMovePrintsErrorAndPromptsAgain(t *testing.T) {
	game := clitest.NewShell(t).WithInput("b2\nb2\n1 1\nd4\n").Run("play")
	game.Stdout.Equals(afterOneMove + strings.Repeat("Player 2 (O) to move.\n", 4))
	game.Stderr.Equals("b2 is already taken by X.\n" +
		`"1 1" is not a cell: write a row letter and a column number, such as b2; ` +
		"two numbers are ambiguous because they could count from 0 or from 1.\n" +
		"d4 is off the board, which runs from a1 to c3.\n")
}

func TestMoveInputFormatsAndEncodings(t *testing.T) {
	sh := clitest.NewShell(t)
	game := sh.WithInput("\ufeffA1\r\n\r\nb 1, 2a;b,2\r\n\t3 A").Run("play")
	game.Stdout.Contains("\na │*X*│*X*│*X*│\n", "\nPlayer 1 (X) won with the line from a1 to a3.\n")
	game.Stderr.Equals("")

	const utf16 = "\xff\xfea\x001\x00\r\x00\n\x00" // PowerShell writes this.
	sh.WithInput(utf16).Run("play --size 1").Stdout.Contains("Player 1 (X) won")
}

func TestGameEndings(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WithInput("a1 a2 a3 b2 b1 b3 c2 c1 c3").Run("play").Stdout.Contains("\nDraw: the board is full.\n")
	sh.WithInput("b2 RESIGN").Run("play").Stdout.Contains("Player 1 (X) won: O resigned.")
	sh.WithInput("b2 b2").Run("play --strict").Stdout.Contains("Player 1 (X) won: O made the illegal move b2.")
	sh.WithInput(everyCell).Run("play --computer hard --as o").Stdout.Match(`hard computer \(X\) won|Draw`)
}

func TestComputerAcceptsDrawOnlyIfItCannotWin(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.WithInput("draw b2").Run("play --computer hard").Stdout.Contains("Draw by agreement")
	sh.WithInput("draw a1").Run("play --computer hard --opening 'a2 b2 c2 b1'").Stdout.Lacks("Draw")
}

func TestHintRequiresComputerOpponent(t *testing.T) {
	sh := clitest.NewShell(t).WithInput("hint")
	sh.Run("play --opening 'a1 b1 a2 b2' --computer easy").Stdout.Contains("The computer would play a3.")
	sh.Run("play --opening 'a1 b1 a2 b2'").Stderr.Contains("only on your turn against the computer")
}

func TestLargeBoardIsAlignedInASCIILocale(t *testing.T) {
	sh := clitest.NewShell(t)
	t.Setenv("LC_ALL", "C")
	board := sh.WithInput("aa27").Run("play --size 27").Stdout.Lacks("[^[:ascii:]]")
	board.Match(`^     1  2  3  4  5  6  7  8  9 10 11 .* 26 27$`)
	board.Match(`^ z \|( \. ){27}\|$`)
	board.Match(`^aa \|( \. ){26}\(X\)\|$`)
}

func TestLargestBoardIsPlayableButNotRendered(t *testing.T) {
	out := clitest.NewShell(t).WithInput("bpnh46340 a1 bpng46339").Run("play --size 46340 --win 2").Stdout
	out.Contains("won with the line from bpng46339 to bpnh46340")
	must.Equal(t, "the notices", strings.Count(out.String(), "too large to draw"), 1)
}

func TestSavedGameKeepsPlayersClockAndMoves(t *testing.T) {
	sh := clitest.NewShell(t)
	saved := sh.WithInput("b2 save").Run("play --computer easy --clock 5m")
	file := saved.Stdout.Match(` play --from (tictactoe-.*-1\.jsonl)`)
	sh.WithInput("undo moves").Run("play --from %s", file).Stdout.
		Contains("You (X) against easy computer (O): 3x3, 3 in a row, 5m", "There are no moves yet")
}

func TestDrawOfferSurvivesRejectedMoveAndIsDeclinedByReply(t *testing.T) {
	clitest.NewShell(t).WithInput("b2 draw b2 a1 c3").Run("play").Stdout.Contains(
		"Your next move still offers a draw.", "played a1 and offered a draw.", "played c3 and declined the draw.")
}
