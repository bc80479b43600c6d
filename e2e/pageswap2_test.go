package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var pageSwap2Rules = client.Rules{
	Size: 15, WinLength: 5, Variant: engine.Exact, OpeningRule: engine.Swap2,
	Clock: client.Clock{Initial: 10 * time.Minute, Increment: time.Minute},
}

// placing returns the Swap2 action that places stones on cells in gomoku notation, such as "h8 h9".
func placing(t *testing.T, cells string) (action engine.Swap2Action) {
	for name := range strings.FieldsSeq(cells) {
		action.Cells = append(action.Cells, must.Do(notation.Gomoku.On(15).Parse(name))(t))
	}
	return action
}

// playStep plays the current step of a game's Swap2 opening.
func playStep(t *testing.T, c *client.Client, id string, action engine.Swap2Action) {
	ctx := wait.Context(t)
	must.Do(c.PlayOpening(ctx, must.Do(c.Game(ctx, id))(t), action))(t)
}

// expectOwnSeat waits until the seat that is marked "you" has the given label.
func (b *tab) expectOwnSeat(label string) {
	b.Helper()
	b.await("the user's seat to be "+label, func() bool {
		return label == b.eval(`[...document.querySelectorAll(".seats li")]
			.find((seat) => seat.querySelector("small")?.innerText === "you")?.firstChild.ariaLabel`)
	})
}

// expectInstruction waits for a text, and checks that the whole message is visible in the normal font size.
func (b *tab) expectInstruction(text string) {
	b.Helper()
	b.expectText(text)
	fits := b.eval(`[...document.querySelectorAll(".message:not(.long)")]
		.some((e) => e.scrollHeight <= e.clientHeight)`)
	must.Equal(b.T, "whether the instruction fits", fits, "true")
}

func TestLongNameLeavesResultInHeadingOnPhone(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("Maximiliane Hohenzollern-Sigmar")
	b := newBrowser(t, "about:blank").playAs(s, ada)
	b.emulatePhone(360, 640)
	for _, result := range []string{"Sigmar won", "Sigmar (White) won"} {
		id := startGame(t, ada, bo, pageSwap2Rules).ID
		b.do(chromedp.Navigate(s.page() + id))
		b.expectInstruction("so make the position fair for both sides.")
		if strings.Contains(result, "White") {
			playStep(t, ada, id, placing(t, "h8 h9 k6"))
			playStep(t, bo, id, engine.Swap2Action{Side: engine.O})
		}
		must.Do(ada.Resign(ctx, id))(t)
		b.expectText(result)
		b.screenshot("swap2-long-name")
		fits := b.eval(`[...document.querySelectorAll("h1")].every((e) => e.scrollWidth <= e.clientWidth)`)
		must.Equal(t, "whether the heading has room for "+result, fits, "true")
	}
}

func TestTwoPagesPlaySwap2InWhichSecondPlayerTakesBlack(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := must.Do(ada.CreateGame(ctx, client.GameOptions{Rules: pageSwap2Rules}))(t).Game.ID
	opener := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	second := newBrowser(t, "about:blank").playAs(s, bo).open(s.page() + id)
	second.expectText("exactly 5 in a row, Swap2", "your opponent places three stones, and you can then choose a side")
	second.click("Join the game")
	second.expectText("ada to open", "ada is placing three stones. Then you can choose a side or place two more.")
	opener.expectText("Your move", "Place three stones: Black, White and Black.")
	opener.expectOwnSeat("opener")

	// The opener takes back the white stone, and places it again with the keyboard after a reload.
	opener.click("h8,", "h9,", "k6,", "h9, White, move 2, unconfirmed")
	opener.expectText("Next stone: White.")
	opener.reload()
	opener.find("k6, Black, move 3, unconfirmed")
	opener.eval(`document.querySelector("[data-cell][tabindex='0']").focus()`)
	opener.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.Enter))
	opener.find("i8, White, move 2, unconfirmed")
	opener.screenshot("swap2-arranging")
	opener.expectText("select an empty cell to move the last one")
	must.Equal(t, "the board that previews a stone", opener.eval(`document.querySelector(".board.live")`), "null")
	must.Equal(t, "the stones before the confirmation", must.Do(bo.Game(ctx, id))(t).MoveCount, 0)
	opener.click("Confirm")
	opener.expectText("bo to choose", "You opened with three stones. bo now chooses a side")

	second.find("i8, White, move 2")
	second.click("Choose Black")
	second.expectOwnSeat("Black")
	opener.expectText("Your move", "bo chose Black. You play White.")
	opener.expectOwnSeat("White")
	opener.click("Offer a draw", "g7,")
	second.click("Accept the draw", "Rematch")
	opener.click("Accept")
	second.expectText("Place three stones")
}

func TestPhonePlacesTwoStonesAndReviewShowsChoices(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, pageSwap2Rules).ID
	b := newBrowser(t, "about:blank").playAs(s, bo).open(s.page() + id)
	b.emulatePhone(360, 640)
	l := layout{b, map[string]box{}}
	playStep(t, ada, id, placing(t, "h8 a1 i8"))
	b.expectInstruction("Choose your side, or place two more stones (White and Black) and let your opponent choose. " +
		"White moves next.")
	l.check("before the choice")
	b.screenshot("swap2-phone-choice")
	b.tap("c3,", "Place two more") // The stray tap on the board leaves the buttons in place.
	b.expectInstruction("Place two stones: White and Black.")
	b.tap("Go back", "Place two more", "c3,", "Up")
	b.screenshot("swap2-phone-selection")
	b.tap("Place c4", "m12,", "m12,", "Undo", "j8,", "Place j8")
	b.find("j8, Black, move 5, unconfirmed")
	l.check("before the confirmation")
	b.screenshot("swap2-phone-two")
	fits := b.eval("document.documentElement.scrollWidth <= 360 && document.documentElement.scrollHeight <= 640")
	must.Equal(t, "whether the page fits the window", fits, "true")
	b.tap("Confirm")
	b.expectText("You placed two more. ada now chooses a side. White moves next.")
	l.check("while the opponent chooses")

	playStep(t, ada, id, engine.Swap2Action{Side: engine.O})
	b.expectText("ada to move", "ada chose White. You play Black.")
	b.expectOwnSeat("Black")
	must.Do(ada.Resign(ctx, id))(t)
	b.expectText("You won", "ada (White) resigned.")

	// The white stones are so badly placed that they would be mistakes as ordinary moves.
	b.tap("Analyze")
	b.expectText("The analysis found no mistakes")
	b.tap("Previous move", "Previous move")
	b.expectText("Move 3 of 5", "ada opened with three stones.")
	b.screenshot("swap2-phone-review")
	b.tap("More")
	b.expectText("ada opened with three stones.\nYou placed two more.\nada chose White.", "it lists Black as White")
	b.screenshot("swap2-phone-more")
	b.tap("Close", "Play from here", "A friend", "Start")
	b.expectText("Waiting for an opponent")
	next := must.Do(bo.Game(ctx, b.gameID()))(t)
	if next.Rules.OpeningRule != engine.NoOpeningRule || next.OpeningMoveCount != 3 {
		t.Errorf("got %+v, want a fixed opening of 3 moves and no opening rule", next)
	}
}

func TestSwap2StepsSurviveOutageAndReload(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, pageSwap2Rules).ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	pressDuringOutage := func(label, message string) {
		b.find(label)
		s.kill()
		b.click(label)
		b.expectText(message)
		b.do(chromedp.Navigate("data:,"))
		s.start()
		b.do(chromedp.Navigate(s.page() + id))
	}
	b.click("h8,", "h9,", "k6,")
	pressDuringOutage("Confirm", "Sending your stones")
	b.expectText("You opened with three stones.")
	playStep(t, bo, id, placing(t, "g7 g9"))
	b.expectText("bo placed two more. Choose your side. White moves next.")
	b.click("a1,")
	b.expectText("Use the buttons to choose a side first.")
	pressDuringOutage("Choose Black", "Sending your choice")
	b.expectText("bo to move", "You chose Black.")
	b.expectOwnSeat("Black")
}

func TestSpectatorFollowsSwap2(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, pageSwap2Rules).ID
	b := newBrowser(t, s.page()+id)
	b.expectText("ada is placing three stones. Then the opponent can choose a side", "or places two more.")
	playStep(t, ada, id, placing(t, "h8 h9 k6"))
	b.expectText("ada opened with three stones. bo now chooses a side, or places two more stones")
	b.screenshot("swap2-spectator")
	playStep(t, bo, id, engine.Swap2Action{Side: engine.O})
	b.expectText("bo to move", "bo chose White. White moves next.")
	b.find("h9, White")
}

func TestPagePlaysSwap2AgainstComputer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada := s.player("ada")
	options := client.GameOptions{Rules: pageSwap2Rules, Mark: engine.O, Computer: bot.Easy}
	id := must.Do(ada.CreateGame(ctx, options))(t).Game.ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.expectText("opened with three stones.", "Choose your side")
	disabled := b.eval(`[...document.querySelectorAll(".controls [aria-disabled=true]")].map((e) => e.innerText)`)
	must.Equal(t, "the disabled buttons", disabled, "Offer a draw,Hint")
	b.click("Choose Black")
	b.expectText("Your move", "You chose Black. White played")
	b.expectOwnSeat("Black")
	b.click("Hint")
	b.expectText("The computer would play")
	b.screenshot("swap2-hint")
	b.click("Play ")
	b.await("the computer's reply", func() bool { return must.Do(ada.Game(ctx, id))(t).MoveCount == 6 })

	// In the rematch the user opens, although they have just played Black.
	b.click("Resign", "Yes, resign", "Rematch")
	b.expectText("Place three stones")
	b.click("h8,", "h9,", "k6,", "Confirm")
	b.expectText("You opened with three stones.", "Your move")
}
