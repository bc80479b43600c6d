package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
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

func TestThePagesModel(t *testing.T) {
	t.Parallel()
	page := filepath.Join(root, "web")
	if _, err := os.Stat(filepath.Join(page, "node_modules")); err != nil {
		testenv.Missing(t, "web/node_modules")
	}
	wantIn(t, newBuilder(t).startProgram(page, testenv.Program(t, "npm"), "test").wait(0), "fail 0")
}

func TestWhatIsDoneOnAHungConnectionShowsAndIsNotLost(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(bo.JoinGame(ctx, id))(t)
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.sees("Your move")
	s.signal(syscall.SIGSTOP)
	b.click("c3")
	b.find("c3, empty, sending")
	b.click("a1")
	b.sees("c3 is still being sent", "Reconnecting")
	b.click("Resign", "Yes, resign")
	b.sees("Sending c3, then your resignation")
	s.signal(syscall.SIGCONT)
	b.sees("bo (O) won", "You (X) resigned.", "Move 1 of 1: X at c3")
	b.lacks("Reconnecting")
}

func TestEveryoneSeesWhereARematchStands(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	finish := func() string {
		id := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
		must.Do(bo.JoinGame(ctx, id))(t)
		return must.Do(bo.Resign(ctx, id))(t).ID
	}
	first, second := finish(), finish()
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + first + ").")
	offer := must.Do(bo.Rematch(ctx, first))(t).Game.ID
	b.sees("bo offers a rematch")
	must.Do(bo.CallOff(ctx, offer))(t)
	b.sees("declined or withdrawn")
	b.lacks("Accept")

	spectator := newBrowser(t, s.page()+second)
	must.Do(bo.Rematch(ctx, second))(t)
	spectator.sees("bo offers a rematch")
	b.click("New game")
	b.sees("Rematch offered")
	b.eval(`document.querySelector(".due a").click()`)
	b.sees("kept for the opponent")
	b.click("Accept")
	b.sees("bo to move")
	spectator.click("Go to the rematch")
	spectator.sees("bo to move")
}

func TestASearchForAnOpponentEndsWhenItSeemsTo(t *testing.T) {
	t.Parallel()
	metrics := testenv.FreeAddr(t)
	s := newServer(t, "--log-level", "debug", "--metrics", metrics)
	// The page says that it is looking before its call has arrived, and only a call that has arrived can be canceled.
	awaitSearch := func(b *tab) {
		b.sees("Looking for an opponent")
		wait.Until(t, "the search to reach the server", func() bool {
			return strings.Contains(get(t, "http://"+metrics+"/debug/pprof/goroutine?debug=1"), "lobby.(*Lobby).FindMatch")
		})
	}
	// The page hangs up and sends a cancellation, and either may arrive first.
	const searchEnded = `/FindMatch code=(Canceled|FailedPrecondition)`
	first := newBrowser(t, s.page()+"me")
	first.do(chromedp.Navigate(s.page()))
	first.click("Gomoku", "Computer", "Hard", "Next comer", "Find an opponent")
	awaitSearch(first)
	second := first.open(s.page())
	second.click("Next comer", "Find an opponent")
	first.sees("moved to another tab")
	s.expect(searchEnded)
	awaitSearch(second)
	second.click("Stop")
	s.expect(searchEnded)
	second.await("the focus", func() bool { return second.eval("document.activeElement.innerText") == "Find an opponent" })

	first.click("Find an opponent")
	s.expect(`GetPlayer`)
	awaitSearch(first)
	first.eval("setTimeout(() => history.back())")
	s.expect(searchEnded)
	first.do(chromedp.Navigate(s.page()))
	first.click("Computer", "Start")
	first.sees("15×15", "hard computer")
}

func TestAStopThatComesTooLateLeadsToTheGame(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.http})
	first, loseFirst := context.WithCancel(wait.Context(t))
	pass.ModifyResponse = func(resp *http.Response) error {
		if strings.HasSuffix(resp.Request.URL.Path, pb.TicTacToe_FindMatch_FullMethodName) && first.Err() == nil {
			loseFirst()
			<-resp.Request.Context().Done()
		}
		return nil
	}
	proxy := httptest.NewServer(pass)
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	b := newBrowser(t, proxy.URL)
	b.click("Next comer", "Find an opponent")
	must.Do(s.player("bo").FindMatch(wait.Context(t), client.Rules{}))(t)
	wait.Receive(t, "the reply that the proxy holds back", first.Done())
	b.click("Stop")
	b.sees("An opponent came just as you stopped.")
}

func TestThePageOutlastsAProxysErrorPages(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	p, c := newProxy(t, s, "/under", false), s.player("ada")
	id := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game.ID
	b := newBrowser(t, p.URL+"/under/"+id+"/?utm_source=x")
	b.sees("ada to move")
	s.restartBehind(p)
	must.Do(c.Resign(ctx, id))(t)
	b.sees("ada (O) won")
}
