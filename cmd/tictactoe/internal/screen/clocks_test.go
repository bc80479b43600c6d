package screen

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

func TestClocksRunAndPlayerLosesOnTime(t *testing.T) {
	timed := classic
	timed.Rules.Clock = match.Clock{Initial: 20 * time.Second, Increment: 2 * time.Second}
	offlineFrom(t, Terminal{}, timed, 0, func(u *user) {
		u.wait(30 * time.Second)
		u.sees("Player 1 0:20", "0:30 left for this move (clock starts later)")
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
			u.Error("the score still includes a result that was undone")
		}
	})
}

func TestReplayShowsRecordedClocksAndStartsNewGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := replayOf(t, `{"size":5,"clock_ms":60000,"increment_ms":1000,"opening_move_count":1,
			"winner":"X","reason":"TIMEOUT",
			"moves":[[0,0],[0,1],[0,2],[0,3],[0,4]],"times_ms":[0,9000,9000,55000,3000]}`)
		u.press("→")
		u.sees("The opening ends with X at a1.", "Player 2 1:00")
		u.press("→→→")
		u.sees("Player 1 1:00", "Player 2 0:06.0", "▸  4 O a4", "5 X a5")
		u.press("→")
		u.sees("Player 1 0:58", "Player 2 0:00.0", "O ran out of time")
		u.press("←p⎋ph")
		if got := u.model.(*replay).continuation; !u.quit || *got != (Continuation{Moves: 4, Computer: bot.Hard}) {
			u.Errorf("got quit = %t and request %+v, want true and 4 moves against the hard computer", u.quit, got)
		}
	})
}
