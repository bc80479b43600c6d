//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// After twoThrees a stone of X's at g8 would make two open threes.
const twoThrees = "g6 a1 g7 a3 e8 a5 f8 a7"

func TestATerminalShowsAndExplainsAForbiddenCell(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	for command, after := range map[string]string{
		"play": "played h8", "new --computer expert": "played h8", "new --computer expert --strict": "X made the illegal move g8",
	} {
		x := s.user().start(append(strings.Fields(command), "--variant", "renju", "--opening", twoThrees, "--notation", "gomoku")...)
		x.expect(`15x15, renju(?s).* X . X . # `)
		x.send("g8 h8")
		x.expect(`[Gg]8 is forbidden to X: it would make two open threes`)
		x.expect(after)
	}
}

func TestThePageShowsAndExplainsAForbiddenCell(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	b.lacks("Renju")
	b.click("Gomoku", "Renju", "Computer", "Expert", "Clock and more")
	b.shoot("variants")
	b.fill("Opening moves", twoThrees)
	b.sees("Your move", "15×15, renju")
	b.click("g8, empty, forbidden")
	b.sees("g8 is forbidden to X: it would make two open threes.")
	b.shoot("forbidden")
	b.click("h8,")
	b.sees("O played")
}

func TestThePageOffersAFairOpeningForGomoku(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	b.lacks("Fair opening")
	b.click("Gomoku", "Clock and more")
	b.sees("Opening moves")
	b.click("Fair opening")
	b.lacks("Opening moves")
	b.shoot("fair-opening")
	b.click("Start")
	b.sees("Waiting for an opponent", "15×15, 5 in a row, fair opening.")
	if game := must.Do(s.player("ada").Game(wait.Context(t), b.gameID()))(t); !game.Rules.FairOpening || game.OpeningMoveCount < 3 {
		t.Errorf("the game is %+v", game)
	}
}

// The computer sets each position up from its snapshot, which does not say in which order the stones came.
func TestComputersPlayEachVariantThroughATournament(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for _, variant := range []string{"exact", "renju"} {
		a := newAccount(t)
		file := filepath.Join(a.home, "games.jsonl")
		a.run(0, "tournament", "run", "--size", "9", "--opening", "fair", "--variant", variant, "--games", "6", "--move-time", "1m",
			"--http", "off", "--output", file, "computer:medium", "brain="+binary+" brain --computer medium")
		games := string(must.Do(os.ReadFile(file))(t))
		onTheBoard := strings.Count(games, `"reason":"LINE"`) + strings.Count(games, `"reason":"BOARD_FULL"`)
		if onTheBoard != 6 || strings.Count(games, `"variant":"`+variant+`"`) != 6 || strings.Count(games, "opening_move_count") != 6 {
			t.Errorf("the games of %s are:\n%s", variant, games)
		}
	}
}
