package screen

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

var classic = record.Game{Rules: match.Rules{Size: 3, WinLength: 3}}

func TestClocksTickAndAFlagFalls(t *testing.T) {
	timed := classic
	timed.Rules.Clock = match.Clock{Initial: 20 * time.Second, Increment: 2 * time.Second}
	offlineFrom(t, Terminal{}, timed, 0, func(u *user) {
		u.wait(30 * time.Second)
		u.sees("Player 1 0:20", "0:30 left (first move: clock not running)")
		u.press("b2⏎a1⏎")
		u.wait(5 * time.Second)
		u.press("a2⏎")
		u.wait(10700 * time.Millisecond)
		u.sees("Player 1 0:17", "Player 2 0:09.3")
		u.send(tea.WindowSizeMsg{Width: 26, Height: 12})
		u.sees("X 0:17  vs ▸ O 0:09.3")
		u.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		u.wait(9299 * time.Millisecond)
		u.sees("to move")
		u.wait(time.Millisecond)
		u.sees("O ran out of time", "Player 2 0:00.0", "score 1-0")

		u.press("undo⏎")
		u.sees("Player 1 0:17", "Player 2 0:20", "Player 2 (O) to move")
		u.press("undo⏎")
		u.sees("Player 1 0:20", "Player 1 (X) to move")
		if strings.Contains(u.screen(), "score") {
			u.Error("a result that was undone still counts")
		}
	})
}

func TestADrawIsOfferedWithAMove(t *testing.T) {
	offlineFrom(t, Terminal{}, classic, 0, func(u *user) {
		u.press("draw⏎")
		u.sees("Your next move offers a draw.")
		u.press("b2⏎")
		u.sees("played b2 and offered a draw", "accept the draw")
		u.press("a1⏎draw⏎a2⏎")
		u.send(tea.KeyPressMsg{Code: 'd', Mod: tea.ModCtrl})
		u.sees("Draw by agreement.")
	})
}

func TestUndoTakesBackTheComputersReplyButNoOpening(t *testing.T) {
	from := record.Game{Rules: classic.Rules, Moves: []record.Move{{}, {Cell: engine.Cell{Row: 1, Col: 1}}}, Opening: 2}
	offlineFrom(t, Terminal{}, from, bot.Medium, func(u *user) {
		u.press("a2⏎")
		u.sees("3 X a2", "▸ 4 O a3")
		u.press("undo⏎")
		u.sees("▸ 2 O b2", "Moves 3 and 4 were taken back.", "Your move")
		u.press("undo⏎")
		u.sees("there is no move to take back")
	})
}

func TestASavedGameIsLeftUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	offlineFrom(t, Terminal{}, classic, 0, func(u *user) {
		u.press("b2⏎save⏎a1⏎q")
		u.sees("Leave without saving?")
		u.press("nsave⏎")
		u.sees("Saved as tictactoe-2000-01-01-1.jsonl.")
		u.press("q")
		saved, _ := os.ReadFile("tictactoe-2000-01-01-1.jsonl")
		if !u.quit || !strings.Contains(string(saved), `"moves":[[1,1],[0,0]]`) {
			u.Errorf("quit is %t, and the file holds %s", u.quit, saved)
		}
	})
}

func TestGomokusNotationAndAStrictGame(t *testing.T) {
	strict := record.Game{Rules: match.Rules{Size: 15, WinLength: 5, Strict: true}}
	offlineFrom(t, Terminal{Notation: notation.Gomoku}, strict, 0, func(u *user) {
		u.press("c14⏎")
		u.sees(" a  b  c  d ", "14 │ .  . [X] . ", "1 X c14", "played c14.")
		u.press("c14⏎")
		u.sees("c14 is already taken.", "Player 2 (O) to move")
		u.press("a16⏎")
		u.sees("a16 is off the board, which runs from a1 to o15.", "to move")
	})
}

func TestAReplayHasTheClocksAsTheyWereAndPlaysOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := replayOf(t, `{"size":5,"clock_ms":60000,"increment_ms":1000,"opening_move_count":1,"winner":"X","reason":"TIMEOUT",
			"moves":[[0,0],[0,1],[0,2],[0,3],[0,4]],"times_ms":[0,9000,9000,55000,3000]}`)
		u.press("→")
		u.sees("The opening ends with X at a1.", "Player 2 1:00")
		u.press("→→→")
		u.sees("Player 1 1:00", "Player 2 0:06.0", "▸  4 O a4", "5 X a5")
		u.press("→")
		u.sees("Player 1 0:58", "Player 2 0:00.0", "O ran out of time")
		u.press("←p⎋ph")
		if got := u.model.(*replay).playOn; !u.quit || *got != (PlayOn{Moves: 4, Computer: bot.Hard}) {
			u.Errorf("the wish is %+v", got)
		}
	})
}
