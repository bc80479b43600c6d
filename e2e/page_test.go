package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestABrowserBeatsATerminalThroughAReloadAndARestart(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=a()>&amp;`
	s := newServer(t)
	terminal := s.user().start("new", "--as", "O", "--name", markup)
	link := terminal.expect(`(?m)^  (http://.*)$`)
	id := link[strings.LastIndex(link, "/")+1:]

	b := newBrowser(t, s.page()+id)
	b.sees("A seat is open", markup)
	if got := b.eval(`[isSecureContext, document.images.length]`); got != "false,0" || !must.Do(s.connect().Game(wait.Context(t), id))(t).Waiting() {
		t.Fatalf("the context is secure, the name became markup (%s), or opening the link took the seat", got)
	}
	b.do(chromedp.SendKeys(chromedp.CSS("[name=name]"), "Bo"+kb.Enter))
	b.sees("Your move")
	b.click("b2")
	terminal.expect(`Bo \(X\) played b2`)
	b.sees(markup + " to move")
	b.click("a1")
	b.sees("It is not your turn.")
	terminal.send("a1")
	b.await("the refusal to go", func() bool { return !strings.Contains(b.text(), "not your turn") })

	b.do(chromedp.Reload())
	b.sees("O played a1")
	b.click("a1")
	b.sees("That cell is taken.")
	s.kill()
	b.sees("Reconnecting")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.Enter)) // while the server is away
	s.start()
	terminal.expect("played a2")
	terminal.send("c3")
	b.sees("O played c3")
	b.click("c2")
	b.sees("You won", "Move 5 of 5")
	wantIn(t, terminal.wait(0), "Bo (X) won")
	b.shoot("won")

	b.click("Previous move", "Previous move")
	b.sees("Move 3 of 5: X at a2")
	b.find("c3, empty")
	b.click("New game")
	b.sees("Bo and " + markup)
	b.shoot("home")
}

func TestTwoTabsAreOpponents(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--public-url", "https://games.example/under")
	first := newBrowser(t, s.page())
	first.click("Start", "Copy the link")
	first.sees("Copied.")
	id := first.gameID()
	first.await("the public link", func() bool {
		return first.eval(`document.querySelector("main input").value`) == "https://games.example/under/"+id
	})
	first.shoot("invitation")

	second := first.open(s.page() + id)
	second.click("Take the other seat")
	second.sees("no longer seat a friend")
	second.click("Yes, take it")
	first.sees("Your move")
	first.click("a1")
	second.do(chromedp.Reload())
	second.sees("Your move")
	second.click("Resign", "Yes, resign")
	first.sees("You won", "Guest 2 (O) resigned")

	first.click("Rematch")
	first.sees("Rematch offered")
	second.sees("Guest offers a rematch")
	second.click("Accept")
	second.sees("Your move")
	first.sees("Guest 2 to move")

	first.click("Resign", "Yes, resign")
	first.await("the focus to move on", func() bool { return first.eval("document.activeElement.tagName") == "H1" })
	first.click("Rematch")
	second.click("Decline")
	first.sees("Guest 2 (X) won", "You (O) resigned", "The rematch was declined or withdrawn.")
}

func TestEightTabsDoNotBlockOneAnother(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c, browser := s.player("ada"), newBrowser(t, "about:blank")
	var tabs []*tab
	for range 8 {
		b := browser.open(s.page() + must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID)
		b.click("Join as O")
		b.sees("ada to move")
		tabs = append(tabs, b)
	}
	for _, b := range tabs {
		must.Do(c.Move(ctx, must.Do(c.Game(ctx, b.gameID()))(t), engine.Cell{}))(t)
	}
	for _, b := range tabs {
		b.sees("Your move")
	}
	for _, b := range tabs {
		b.click("b2")
		b.sees("O played b2")
	}
}

func TestAFingerPlaysNineteenByNineteen(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	for _, size := range [][2]int64{{360, 512}, {740, 330}, {360, 740}} {
		b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
		b.tap("Any size", "Computer")
		b.shoot(fmt.Sprint("phone-home-", size[1]))
		b.tap("Start", "j10", "Right", "Play j11")
		b.sees("O played")
		b.tap("j11, X")
		b.sees("That cell is taken.")
		b.tap("a1", "Cancel", "s7")
		b.find("Play s7")
		b.shoot(fmt.Sprint("phone-game-", size[1]))
		const hidden = `[...document.querySelectorAll(".game button")].filter((e) => {
			const box = e.getBoundingClientRect();
			return e.checkVisibility() && !e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
		}).map((e) => e.ariaLabel)`
		if got := b.eval(hidden); got != "" || b.eval(`document.querySelector(".aimed .stone")`) != "null" {
			t.Errorf("at %v these cannot be tapped, or the aim looks like a move: %s", size, got)
		}
		b.tap("s7")
		b.find("s7, X")
		b.tap("tictactoe")
	}
}

func TestABrowserMeetsTheNextComer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page()+"no-such-game/")
	b.sees("There is no game at this address")
	b.click("Start a game of your own", "Gomoku", "Next comer", "Find an opponent")
	b.sees("Looking for an opponent")
	c := s.player("ada")
	seat := must.Do(c.FindMatch(ctx, client.Rules{Size: 15, WinLength: 5}))(t)

	board := must.Do(engine.New(engine.Rules{Size: 15, WinLength: 5}))(t)
	for game, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
		if must.Do(game, err)(t).MoveCount >= 16 && game.Turn != seat.Mark || game.Over() {
			break
		}
		cell := must.Do(bot.Player{ThinkTime: 1}.Move(ctx, board))(t)
		must.NoError(t, board.Play(game.Turn, cell))
		if game.Turn == seat.Mark {
			must.Do(c.Move(ctx, game, cell))(t)
		} else {
			b.sees("Your move")
			b.click(cell.String() + ",")
			b.find(fmt.Sprintf("%v, %v", cell, game.Turn))
		}
	}
	b.find(board.Moves()[board.MoveCount()-1].Cell.String() + ", " + board.Moves()[board.MoveCount()-1].Mark.String())
	b.shoot("gomoku")
}

func TestThePageAsksForTheSignupCode(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t, "--signup-code", "sesame").page())
	b.fill("Your name", "\u200b")
	b.sees("nothing in it can be seen")
	b.fill("Your name", "Bo")
	b.click("Its signup code")
	b.do(chromedp.KeyEvent("guess" + kb.Enter))
	b.sees("That was not the code.")
	b.shoot("code")
	b.click("Cancel")
	b.sees("This server is private: signing up needs its signup code.")
	b.click("Have a key?", "Start a game", "Start")
	b.find("Its signup code")
	b.eval("history.back()")
	b.await("the dialog to close", func() bool { return b.eval(`document.querySelector("dialog")`) == "null" })
	b.click("Start a game", "Start", "Its signup code")
	b.do(chromedp.KeyEvent("sesame" + kb.Enter))
	b.sees("Waiting for an opponent", "needs its signup code")
}
