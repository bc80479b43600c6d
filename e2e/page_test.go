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

func TestBrowserPlaysTerminalAcrossReloadAndRestart(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=a()>&amp;`
	s := newServer(t)
	terminal := s.user().start("new", "--as", "O", "--name", markup)
	link := terminal.expect(`(?m)^  (http://.*)$`)
	id := link[strings.LastIndex(link, "/")+1:]

	b := newBrowser(t, s.page()+id)
	b.expectText("Open to join", markup)
	if got := b.eval(`[isSecureContext, document.images.length]`); got != "false,0" {
		t.Fatalf("got %s, want false,0: an insecure context, and no image from the markup in the name", got)
	}
	if !must.Do(s.connect().Game(wait.Context(t), id))(t).Waiting() {
		t.Fatal("opening the link joined the game, want the game to be still waiting")
	}
	b.do(chromedp.SendKeys(chromedp.CSS("[name=name]"), "Bo"+kb.Enter))
	b.expectText("Your move")
	b.click("b2")
	terminal.expect(`Bo \(X\) played b2`)
	b.expectText(markup + " to move")
	b.click("a1")
	b.expectText("It is not your turn.")
	terminal.send("a1")
	b.await("the error to disappear", func() bool { return !strings.Contains(b.text(), "not your turn") })

	b.reload()
	b.expectText("O played a1")
	b.click("a1")
	b.expectText("That cell is taken.")
	s.kill()
	b.expectText("Reconnecting", "Connection lost.")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.Enter)) // This move is entered while the server is down.
	s.start()
	terminal.expect("played a2")
	terminal.send("c3")
	b.expectText("O played c3")
	b.click("c2")
	b.expectText("You won", "Move 5 of 5")
	wantIn(t, terminal.wait(0), "Bo (X) won")
	b.screenshot("won")

	b.click("Previous move", "Previous move")
	b.expectText("Move 3 of 5: X at a2")
	b.find("c3, empty")
	b.click("New game")
	b.expectText("Bo and " + markup)
	b.screenshot("home")
}

func TestTwoTabsCanPlayEachOther(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--public-url", "https://games.example/under")
	first := newBrowser(t, s.page())
	first.click("Start", "Copy link")
	first.expectText("Copied.")
	id := first.gameID()
	first.await("the public link", func() bool {
		return first.eval(`document.querySelector("main input").value`) == "https://games.example/under/"+id
	})
	first.screenshot("invitation")

	second := first.open(s.page() + id)
	second.click("Play both sides")
	second.expectText("Nobody else will be able to join with the link.")
	second.click("Yes, play both")
	first.expectText("Your move")
	first.click("a1")
	second.reload()
	second.expectText("Your move")
	second.click("Resign", "Yes, resign")
	first.expectText("You won", "Guest 2 (O) resigned")

	first.click("Rematch")
	first.expectText("Rematch offered")
	second.expectText("Your opponent has offered a rematch.")
	second.click("Accept")
	second.expectText("Your move")
	first.expectText("Guest 2 to move")

	first.click("Resign", "Yes, resign")
	first.await("the heading to get focus", func() bool { return first.eval("document.activeElement.tagName") == "H1" })
	first.click("Rematch")
	second.click("Decline")
	first.expectText("Guest 2 (X) won", "You (O) resigned", "Your opponent declined the rematch.")
	second.expectText("You declined the rematch.")
	second.click("Rematch", "Cancel offer")
	first.expectText("Your opponent withdrew the rematch offer.")
	first.click("Rematch")
	second.click("Accept")
	first.expectText("Your move")
}

func TestEightTabsDoNotBlockOneAnother(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c, browser := s.player("ada"), newBrowser(t, "about:blank")
	var tabs []*tab
	for range 8 {
		b := browser.open(s.page() + must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID)
		b.click("Join as O")
		b.expectText("ada to move")
		tabs = append(tabs, b)
	}
	for _, b := range tabs {
		must.Do(c.Move(ctx, must.Do(c.Game(ctx, b.gameID()))(t), engine.Cell{}))(t)
	}
	for _, b := range tabs {
		b.expectText("Your move")
	}
	for _, b := range tabs {
		b.click("b2")
		b.expectText("O played b2")
	}
}

func TestLargeBoardIsPlayableByTouch(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	for _, size := range [][2]int64{{360, 512}, {740, 330}, {360, 740}} {
		b.emulatePhone(size[0], size[1])
		b.tap("Custom size", "Computer")
		b.screenshot(fmt.Sprint("phone-home-", size[1]))
		b.tap("Start", "j10", "Right", "Play k10")
		b.expectText("White played")
		b.tap("k10, Black")
		b.expectText("That cell is taken.")
		b.tap("a19", "Cancel", "s7")
		b.find("Play s7")
		b.screenshot(fmt.Sprint("phone-game-", size[1]))
		const hidden = `[...document.querySelectorAll(".board button, .selection button")].filter((e) => {
			const box = e.getBoundingClientRect();
			const topmost = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
			return e.checkVisibility() && !e.contains(topmost);
		}).map((e) => e.ariaLabel)`
		if got := b.eval(hidden); got != "" {
			t.Errorf("at size %v, these buttons are covered and cannot be tapped: %s", size, got)
		}
		if b.eval(`document.querySelector(".aimed .disc")`) != "null" {
			t.Errorf("at size %v, the selected cell looks as if the move has been played", size)
		}
		b.tap("s7")
		b.find("s7, Black")
		b.tap("tictactoe")
	}
}

func TestPageFindsRandomOpponent(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page()+"no-such-game/")
	b.expectText("There is no game or tournament at this address")
	b.click("Start a new game", "Gomoku", "Random opponent", "Find an opponent")
	b.expectText("Looking for an opponent")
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
			b.expectText("Your move")
			b.click(gomokuName(cell) + ",")
			b.find(stoneLabel(cell, game.Turn))
		}
	}
	last := board.Moves()[board.MoveCount()-1]
	b.find(stoneLabel(last.Cell, last.Mark))
	b.screenshot("gomoku")
}

func TestPageAsksForSignupCode(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t, "--signup-code", "sesame").page())
	b.fill("Your name", "\u200b")
	b.expectText("it has no visible characters")
	b.fill("Your name", "Bo")
	b.click("Signup code")
	b.do(chromedp.KeyEvent("guess" + kb.Enter))
	b.expectText("That signup code is incorrect.")
	b.screenshot("code")
	b.click("Cancel")
	b.expectText("This server is private: you need its signup code to sign up.")
	b.click("Use player key", "Start a game", "Start")
	b.find("Signup code")
	b.eval("history.back()")
	b.await("the dialog to close", func() bool { return b.eval(`document.querySelector("dialog")`) == "null" })
	b.click("Start a game", "Start", "Signup code")
	b.do(chromedp.KeyEvent("sesame" + kb.Enter))
	b.expectText("Waiting for an opponent", "new players also need the signup code")
}
