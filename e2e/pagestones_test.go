package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// gomokuName returns the name that the page gives a cell of a 15x15 gomoku board by default.
func gomokuName(cell engine.Cell) string { return notation.Gomoku.On(15).Name(cell) }

// stoneLabel returns the start of the label that a screen reader announces for a stone on such a board.
func stoneLabel(cell engine.Cell, mark engine.Mark) string {
	return gomokuName(cell) + ", " + map[engine.Mark]string{engine.X: "Black", engine.O: "White"}[mark]
}

func TestPageShowsGomokuWithStonesUntilUserSwitches(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	gomoku := client.GameOptions{Rules: client.Rules{Size: 15, WinLength: 5}}
	id := must.Do(ada.CreateGame(ctx, gomoku))(t).Game.ID
	game := must.Do(bo.JoinGame(ctx, id))(t).Game
	for i := range 9 {
		cell := engine.Cell{Row: 7 + i%2, Col: 5 + i/2}
		game = must.Do([]*client.Client{ada, bo}[i%2].Move(ctx, game, cell))(t)
	}
	b := newBrowser(t, s.page()+id)
	b.expectText("ada (Black) won", "The winning line is from f8 to j8.", "Move 9 of 9: Black at j8")
	b.find("j8, Black, last move, winning line")
	b.screenshot("stones-won")
	b.click("More", "Show move numbers", "Close")
	b.find("f7, White, move 2")
	b.emulatePhone(360, 640)
	b.click("Analyze")
	b.expectText("· Black wins")
	b.expectNoText("Analyzing")
	b.screenshot("stones-phone-analysis")
	fits := b.eval(`[...document.querySelectorAll(".steps label, .scroller")]
		.every((e) => e.scrollWidth <= e.clientWidth)`)
	must.Equal(t, "whether the board and the review's caption fit on a phone", fits, "true")

	b.click("More", "X and O", "Close")
	b.reload()
	b.expectText("ada (X) won", "· X ")
	b.find("f8, X")
	b.click("More", "Stones", "Close")
	b.expectText("ada (Black) won")

	b.do(chromedp.Navigate(s.page() + must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID))
	b.expectText("Join as O")
	b.find("a1, empty")
}

func TestGuestAdoptsNotationOfInvitation(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	host := newBrowser(t, s.page())
	host.click("Gomoku", "More options", "Letters for rows", "Start")
	link := host.value("Send your opponent this link")
	must.Equal(t, "the invitation", link, s.page()+host.gameID()+"?notation=default")

	guest := newBrowser(t, link)
	guest.click("Join as White")
	host.click("j7,")
	guest.expectText("Black played j7.")
	guest.reload()
	guest.expectText("Black played j7.")

	guest.click("Resign", "Yes, resign", "Rematch")
	host.click("Accept")
	guest.expectText("Your move")
	guest.click("c4,")
	host.expectText("Black played c4.")
}
