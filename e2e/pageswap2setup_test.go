package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	tournamentGomokuText = "15×15, exactly 5 in a row, Swap2, 10 min + 5 s"
	swap2Summary         = "Swap2: the players place the first stones, and then one of them chooses a side."
)

// wantTournamentGomoku checks that rules are those of the page's preset. The server chooses the move timeout.
func wantTournamentGomoku(t *testing.T, rules client.Rules) {
	t.Helper()
	must.Equal(t, "the rules", rules, client.Rules{
		Size: 15, WinLength: 5, Variant: engine.Exact, OpeningRule: engine.Swap2, MoveTimeout: rules.MoveTimeout,
		Clock: client.Clock{Initial: 10 * time.Minute, Increment: 5 * time.Second},
	})
}

func TestPageStartsTournamentGomoku(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	phone := newPhone(t, "about:blank").playAs(s, ada)
	phone.tap("tictactoe")
	phone.expectText("X, first")
	phone.screenshot("start-classic")
	phone.tap("Tournament gomoku")
	phone.expectText(swap2Summary, "More options: 10 min + 5 s")
	phone.screenshot("start-tournament-gomoku")
	phone.tap("Your opponent opens", "More options")
	phone.expectText("Blitz")
	wantNotIn(t, phone.text(), "Opening moves", "Fair opening", "No clock", "You play")
	phone.tap("Start")
	phone.expectText("Waiting for an opponent", tournamentGomokuText)
	game := must.Do(bo.JoinGame(ctx, phone.gameID()))(t).Game
	wantTournamentGomoku(t, game.Rules)
	must.Equal(t, "the opener", game.X.Name, "bo")

	// Nothing of the preset remains in the next game on another board.
	phone.tap("tictactoe", "Classic", "Start")
	phone.expectText("Waiting for an opponent")
	rules := must.Do(bo.Game(ctx, phone.gameID()))(t).Rules
	must.Equal(t, "the next rules", rules, client.Rules{Size: 3, WinLength: 3, MoveTimeout: rules.MoveTimeout})
}

func TestPageOffersSwap2WhereItIsValid(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	b.click("Gomoku", "Fair opening")
	b.reload() // The tab remembers the choices.
	b.expectText("Fair opening: the game starts", "Black, first", "White, second", "Black is restricted")
	b.click("Swap2", "More options")
	b.expectText(swap2Summary, "You open")
	wantNotIn(t, b.text(), "Opening moves", "Fair opening: the game starts")
	b.screenshot("start-swap2")
	b.click("Classic")
	b.expectText("X, first", "Opening moves")
	wantNotIn(t, b.text(), swap2Summary)

	b.click("Four in a row", "Computer", "Your opponent opens", "Start")
	b.expectText("7×7, 4 in a row, Swap2", "Your move")
	game := must.Do(s.player("ada").Game(wait.Context(t), b.gameID()))(t)
	must.Equal(t, "the step after the computer has opened", game.Swap2.Step, engine.ChooseOrPlaceTwo)
}

func TestPageJoinsQueuedSwap2Search(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	first := newBrowser(t, s.page())
	first.click("Tournament gomoku", "Random opponent", "Find an opponent")
	second := newPhone(t, s.page())
	second.expectText(tournamentGomokuText)
	second.find("Play now")
	second.screenshot("queued-swap2")
	second.tap("Play now")
	first.expectText("Resign")
	second.expectText("Resign")
	must.Equal(t, "the second player's game", second.gameID(), first.gameID())
	wantTournamentGomoku(t, must.Do(s.player("ada").Game(wait.Context(t), first.gameID()))(t).Rules)
}

func TestPageCreatesEventsWithTournamentGomoku(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b, ada := newBrowser(t, "about:blank"), s.player("ada")
	for format, submit := range map[string]string{"Swiss": "Create tournament", "Ladder": "Create ladder"} {
		b.do(chromedp.Navigate(s.page() + "new-tournament"))
		b.click(format, "Tournament gomoku")
		b.expectText(swap2Summary)
		wantNotIn(t, b.text(), "With no clock")
		b.screenshot("create-swap2-" + format)
		b.click(submit)
		b.expectText(tournamentGomokuText)
		wantTournamentGomoku(t, must.Do(ada.Tournament(wait.Context(t), b.gameID()))(t).Settings.Rules)
	}
}
