package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestWaitingPlayerIsMatchedWithOneClick(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page())
	b.expectText("Nobody is waiting for an opponent.")
	bo := s.player("bo")
	matched := make(chan error, 1)
	go func() {
		matched <- errorOf(bo.FindMatch(ctx, client.Rules{Variant: engine.Renju, MoveTimeout: 20 * time.Minute}))
	}()
	b.expectText("15×15, renju, 20 min per move")
	b.click("Play now")
	must.NoError(t, wait.Receive(t, "bo to be matched", matched))
	b.expectText("Resign", "15×15, renju, 20 min per move")
	b.eval("history.back()") // The game must have only one history entry.
	b.expectText("Start a game", "Nobody is waiting for an opponent.")
}

func TestBackRestoresExpandedListAndScrollPosition(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	oldest := startGame(t, s.player("cy"), ada, client.Rules{})
	for range 15 {
		startGame(t, bo, ada, client.Rules{})
	}
	b := newBrowser(t, "about:blank").playAs(s, ada)
	b.emulatePhone(360, 640)
	b.tap("tictactoe", "Show more: Your games")
	b.find("cy and ada")
	position := b.eval("scrollY")
	b.tap("cy and ada")
	b.await("the game's page", func() bool { return b.gameID() == oldest.ID })
	b.eval("history.back()")
	b.expectText("Start a game", "cy and ada")
	b.await("the scroll position "+position, func() bool { return b.eval("scrollY") == position })
}

// countSoundsAndLocks is a script that counts the sounds that the page plays, and the wake locks that it holds.
const countSoundsAndLocks = `(() => {
	window.sounds = window.locks = 0;
	const start = OscillatorNode.prototype.start;
	OscillatorNode.prototype.start = function () {
		sounds++;
		start.call(this);
	};
	const request = async () => (locks++, { release: () => locks-- });
	Object.defineProperty(navigator, "wakeLock", { value: { request } });
})()`

func TestTimedGameCallsPlayerFromAnyScreen(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	startGame(t, ada, s.player("untimed"), client.Rules{})
	b := newBrowser(t, "about:blank").playAs(s, ada)
	b.emulatePhone(360, 640)
	b.eval(countSoundsAndLocks)
	expectCounts := func(want string) {
		t.Helper()
		b.await(want, func() bool { return b.eval("`${sounds} sounds, ${locks} locks`") == want })
	}
	b.tap("tictactoe")
	b.await("the game in which it is the user's move to be at the top of the page", func() bool {
		link := b.eval(`document.elementFromPoint(100, 85).closest("a")?.innerText`)
		return strings.HasPrefix(link, "Against untimed")
	})
	must.Equal(t, "the banner for a game that is not timed", b.eval(`document.querySelector(".banner a")`), "null")
	b.tap("Create a tournament")
	id := startGame(t, bo, ada, longClock).ID
	play(t, bo, id, "a1")
	b.expectText("against bo")
	expectCounts("1 sounds, 0 locks")
	b.tap("Your move")
	b.expectText("X played a1.")
	expectCounts("1 sounds, 1 locks")

	b.tap("b1")
	play(t, bo, id, "a2")
	expectCounts("2 sounds, 1 locks")
	b.tap("Mute", "b2")
	play(t, bo, id, "c3")
	b.expectText("X played c3.")
	b.tap("b3")
	b.expectText("You won")
	expectCounts("2 sounds, 0 locks")
	b.reload()
	b.find("Unmute")
}
