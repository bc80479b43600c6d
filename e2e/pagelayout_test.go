package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A layout records where each control of a screen has been, to check that it is never anywhere else.
type layout struct {
	*tab
	seen map[string]box
}

// check compares the controls and the board with their earlier positions.
func (l layout) check(state string) {
	l.Helper()
	l.eval("scrollTo(0, 0)")
	var current map[string]box
	must.NoError(l.T, json.Unmarshal([]byte(l.eval(`JSON.stringify(Object.fromEntries(
		[...document.querySelectorAll("main a, main button:not([data-cell]), .controls :is(a, button), table")]
			.filter((e) => e.checkVisibility())
			.map((e) => {
				const { x, y, width, height } = e.getBoundingClientRect();
				const name = e.closest(".lists section")?.ariaLabel ?? "";
				const box = { x, y, width, height };
				return [name + (e.getAttribute("href") ?? "") + " " + (e.ariaLabel ?? e.innerText.split("\n")[0]), box];
			})))`)), &current))
	for name, now := range current {
		if before, known := l.seen[name]; known && before != now {
			l.Errorf("%s: %q has moved from %+v to %+v", state, name, before, now)
		}
		l.seen[name] = now
	}
}

func TestGameControlsNeverMove(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo with a rather long name")
	b := newBrowser(t, "about:blank").playAs(s, bo)
	for _, size := range [][2]int64{{360, 640}, {1100, 860}} {
		id := startGame(t, ada, bo, longClock).ID
		b.emulatePhone(size[0], size[1])
		b.do(chromedp.Navigate(s.page() + id))
		l := layout{b, map[string]box{}}
		after := func(text string, presses ...string) {
			t.Helper()
			b.tap(presses...)
			b.expectText(text)
			l.check(fmt.Sprintf("at size %v, showing %q", size, text))
		}
		after("ada to move")
		after("It is not your turn.", "a1")
		after("Resign this game?", "Resign")
		after("ada to move", "No, go back")
		for i, cell := range strings.Fields(lostOnAnEdge) {
			play(t, []*client.Client{ada, bo}[i%2], id, cell)
		}
		after("ada (X) won")
		after("Move 6 of 7", "Previous move")
		after("a2 was the losing move", "Analyze")
		after("Showing a forced win", "Forced win")
		after("Move 1 of 7", "Previous move", "Previous move")
		after("Waiting for your opponent to accept", "Rematch")
		must.Do(ada.CallOff(ctx, must.Do(ada.Game(ctx, id))(t).RematchID))(t)
		after("Your opponent declined the rematch.")
		if got := b.eval("document.documentElement.scrollHeight <= innerHeight"); got != "true" {
			t.Errorf("at size %v, the page is taller than the window", size)
		}
	}
}

func TestHomeLinksStayInPlaceAsListsChange(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t)
	must.Do(bo.CreateTournament(ctx, "club night", client.TournamentSettings{Listed: true}, nil))(t)
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_ListGames_FullMethodName)
	b := newBrowser(t, proxy.URL+"/#key="+ada.Token())
	b.expectText("Player key added.")
	b.click("tictactoe")
	b.find("Create a tournament")
	l := layout{b, map[string]box{}}
	l.check("before the lists have loaded")
	proxy.release()
	b.expectText("club night", "No game is waiting for your move.")
	l.check("after the lists have loaded")

	startGame(t, ada, bo, longClock)
	for range 3 {
		must.Do(bo.CreateGame(ctx, client.GameOptions{Listed: true}))(t)
	}
	b.expectText("against bo", "Open to join")
	b.find("Show 1 new: Open games")
	b.find("Show 1 new: Your games")
	b.expectNoText("No game is waiting for your move.")
	l.check("after games have been added")
	b.click("Show 1 new: Open games")
	b.await("three open games", func() bool { return strings.Count(b.text(), "Open to join") == 3 })
}

func TestHomeDoesNotScrollWhenListsLoad(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_ListGames_FullMethodName)
	b := newBrowser(t, proxy.URL)
	b.click("Gomoku", "Computer", "Hard", "Random opponent") // The form grows, is scrolled, and shrinks again.
	b.find("Find an opponent")
	before := b.eval("scrollY")
	proxy.release()
	b.expectText("Open games")
	must.Equal(t, "the scroll position", b.eval("scrollY"), before)
}

// doubleTap taps twice at the right end of a control. Between the taps, it waits for the page to show a text.
func (b *tab) doubleTap(label, text string) {
	b.Helper()
	control := b.find(label)
	_, y := control.center()
	// Both clicks have the same timestamp, so they form a double click however slow the page is.
	tap := fmt.Sprintf(`(() => {
		const init = { bubbles: true, cancelable: true, detail: 1, clientX: %f, clientY: %f };
		const click = new MouseEvent("click", init);
		Object.defineProperty(click, "timeStamp", { value: %d });
		document.elementFromPoint(init.clientX, init.clientY).dispatchEvent(click);
	})()`, control.X+control.Width-10, y, time.Now().UnixMicro())
	b.eval(tap)
	b.expectText(text)
	b.await("the screen to accept taps", func() bool { return b.eval(`document.querySelector(".settling")`) == "null" })
	b.eval(tap)
}

func TestSecondTapOfDoubleTapDoesNothing(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page())
	b.emulatePhone(360, 640)
	b.tap("Random opponent")
	b.doubleTap("Find an opponent", "Looking for an opponent")
	bo := s.player("bo")
	id := must.Do(bo.FindMatch(ctx, client.Rules{}))(t).Game.ID
	must.Do(bo.Resign(ctx, id))(t)
	b.expectText("You won")
	b.doubleTap("Rematch", "Waiting for your opponent to accept")
	next := must.Do(bo.Rematch(ctx, id))(t).Game.ID

	// Here the second tap lands on the next game's Resign button.
	must.Do(bo.Resign(ctx, next))(t)
	must.Do(bo.Rematch(ctx, next))(t)
	b.await("the rematch's page", func() bool { return b.gameID() == next })
	b.doubleTap("Accept", "Offer a draw")
	if strings.Contains(b.text(), "Resign this game?") {
		t.Error("the second tap pressed Resign")
	}
}

func TestTapAimedAtInvitationDoesNotPlayMove(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	b := newBrowser(t, s.page())
	b.emulatePhone(360, 640)
	b.tap("Start")
	x, y := b.find("Copy link").center()
	// The observer checks what is under the finger as soon as the board has replaced the invitation.
	b.eval(fmt.Sprintf(`new MutationObserver(() => {
		if (!document.querySelector(".board")) return;
		window.tapped ??= document.elementFromPoint(%f, %f).closest("button")?.ariaLabel ?? "nothing";
	}).observe(document.body, { childList: true, subtree: true })`, x, y))
	must.Do(s.player("bo").JoinGame(wait.Context(t), b.gameID()))(t)
	b.expectText("Your move")
	must.Equal(t, "what a tap would have hit", b.eval("window.tapped"), "nothing")
	if !b.find("c1").contains(x, y) {
		t.Error("the point that was checked is not on a cell")
	}
}
