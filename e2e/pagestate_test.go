package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPageUnitTests(t *testing.T) {
	t.Parallel()
	page := filepath.Join(root, "web")
	if _, err := os.Stat(filepath.Join(page, "node_modules")); err != nil {
		testenv.Missing(t, "web/node_modules")
	}
	wantIn(t, newBuilder(t).startProgram(page, testenv.Program(t, "npm"), "test").wait(0), "fail 0")
}

func TestPageQueuesActionsOnHungConnection(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, client.Rules{}).ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.expectText("Your move")
	s.signal(syscall.SIGSTOP)
	b.click("c3")
	b.find("c3, empty, sending")
	b.click("a1")
	b.expectText("c3 is still being sent", "Reconnecting")
	b.click("Resign", "Yes, resign")
	b.expectText("Sending c3, then your resignation")
	s.signal(syscall.SIGCONT)
	b.expectText("bo (O) won", "You (X) resigned.", "Move 1 of 1: X at c3")
	b.expectNoText("Reconnecting")
}

func TestPageShowsRematchStatusToPlayersAndSpectators(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	finish := func() string {
		return must.Do(bo.Resign(ctx, startGame(t, ada, bo, client.Rules{}).ID))(t).ID
	}
	first, second := finish(), finish()
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + first + ").")
	offer := must.Do(bo.Rematch(ctx, first))(t).Game.ID
	b.expectText("Your opponent has offered a rematch.")
	must.Do(bo.CallOff(ctx, offer))(t)
	b.expectText("Your opponent withdrew the rematch offer.")
	b.expectNoText("Accept")

	spectator := newBrowser(t, s.page()+second)
	must.Do(bo.Rematch(ctx, second))(t)
	spectator.expectText("bo has offered a rematch")
	b.click("New game")
	b.expectText("Rematch offered")
	b.click("bo\nRematch offered")
	b.expectText("bo (O) resigned", "Your opponent has offered a rematch.")
	b.click("Accept")
	b.expectText("bo to move")
	spectator.click("Go to the rematch")
	spectator.expectText("bo to move")
}

func TestPageCancelsMatchmakingOnServer(t *testing.T) {
	t.Parallel()
	metrics := testenv.FreeAddr(t)
	s := newServer(t, "--log-level", "debug", "--metrics", metrics)
	// The page shows "Looking for an opponent" before its call reaches the server, but the call cannot be canceled
	// on the server until it has arrived.
	awaitMatchmaking := func(b *tab) {
		b.expectText("Looking for an opponent")
		wait.Until(t, "the matchmaking request to reach the server", func() bool {
			goroutines := get(t, "http://"+metrics+"/debug/pprof/goroutine?debug=1")
			return strings.Contains(goroutines, "lobby.(*Lobby).FindMatch")
		})
	}
	// The page both aborts its call and sends CancelFindMatch. Either one can reach the server first.
	const matchmakingEnded = `/FindMatch code=(Canceled|FailedPrecondition)`
	first := newBrowser(t, s.page()+"me")
	first.do(chromedp.Navigate(s.page()))
	first.click("Gomoku", "Computer", "Hard", "Random opponent", "Find an opponent")
	awaitMatchmaking(first)
	second := first.open(s.page())
	second.click("Random opponent", "Find an opponent")
	first.expectText("moved to another tab")
	s.expect(matchmakingEnded)
	awaitMatchmaking(second)
	second.click("Cancel")
	s.expect(matchmakingEnded)
	second.await("the button to get focus", func() bool {
		return second.eval("document.activeElement.innerText") == "Find an opponent"
	})

	first.click("Find an opponent")
	s.expect(`GetPlayer`)
	awaitMatchmaking(first)
	first.eval("setTimeout(() => history.back())")
	s.expect(matchmakingEnded)
	first.do(chromedp.Navigate(s.page()))
	first.click("Computer", "Start")
	first.expectText("15×15", "hard computer")
}

func TestCancelingMatchmakingTooLateOpensGame(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_FindMatch_FullMethodName)
	b := newBrowser(t, proxy.URL)
	b.click("Random opponent", "Find an opponent")
	must.Do(s.player("bo").FindMatch(wait.Context(t), client.Rules{}))(t)
	proxy.awaitReply()
	b.click("Cancel")
	b.expectText("An opponent was found just before you canceled.")
}

func TestCancelingSlowStartLeavesNoOpenGame(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_CreateGame_FullMethodName)
	b := newBrowser(t, proxy.URL)
	b.click("List publicly", "Start")
	proxy.awaitReply()
	c := s.connect()
	countOpenGames := func() (count int) {
		for _, err := range c.ListGames(ctx, client.OpenGames) {
			must.NoError(t, err)
			count++
		}
		return count
	}
	must.Equal(t, "the number of open games before canceling", countOpenGames(), 1)
	b.click("Cancel")
	wait.Until(t, "the game to be canceled", func() bool { return countOpenGames() == 0 })
	b.find("Start")
}

func TestPageRetriesAfterProxyErrorPages(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	p, c := newHTTPProxy(t, s, "/under", false), s.player("ada")
	id := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game.ID
	b := newBrowser(t, p.URL+"/under/"+id+"/?utm_source=x")
	b.expectText("ada to move")
	s.restartBehind(p)
	must.Do(c.Resign(ctx, id))(t)
	b.expectText("ada (O) won")
}
