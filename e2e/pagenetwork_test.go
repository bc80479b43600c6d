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

// These tests check that the page recovers in a real browser. Its unit tests check how quickly, in simulated time.

var longClock = client.Rules{Clock: client.Clock{Initial: time.Hour}}

// startGame returns a game that x and o have just started.
func startGame(t *testing.T, x, o *client.Client, rules client.Rules) client.Game {
	id := must.Do(x.CreateGame(wait.Context(t), client.GameOptions{Rules: rules}))(t).Game.ID
	return must.Do(o.JoinGame(wait.Context(t), id))(t).Game
}

// play waits until it is the turn of c, and plays a cell such as "b2".
func play(t *testing.T, c *client.Client, id, cell string) {
	ctx := wait.Context(t)
	me := must.Do(c.Player(ctx))(t)
	for game, err := range c.Watch(ctx, id, client.WatchOptions{}) {
		if must.Do(game, err)(t).Player(game.Turn) == me {
			must.Do(c.Move(ctx, game, must.Do(engine.ParseCell(cell))(t)))(t)
			return
		}
	}
	t.Fatalf("the game ended before %s could play %s", me.Name, cell)
}

func TestPageRecoversFromDeadConnections(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	proxy := newTCPProxy(t, s.http)
	address := "http://" + proxy.Addr().String() + "/"
	b := newBrowser(t, address+"#key="+ada.Token())
	b.expectText("Player key added.")
	id := startGame(t, ada, bo, longClock).ID
	play(t, ada, id, "a1")
	play(t, bo, id, "b1")
	b.do(chromedp.Navigate(address + id))
	b.expectText("O played b1.")

	proxy.dropReplies.Store(true)
	proxy.blackhole()
	b.click("a2")
	play(t, bo, id, "b2")
	b.expectText("Reconnecting", "Connection lost. The clocks are frozen here", "Sending a2")
	proxy.dropReplies.Store(false)
	b.expectText("Your move", "O played b2.")
	b.expectNoText("Reconnecting")
}

func TestMoveSurvivesReloadWhileItIsBeingSent(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, client.Rules{}).ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.expectText("Your move")
	s.kill()
	b.click("Offer a draw", "b2")
	b.expectText("Sending b2")
	b.do(chromedp.Navigate("data:,"))
	s.start()
	must.Equal(t, "the moves before the reload", must.Do(bo.Game(wait.Context(t), id))(t).MoveCount, 0)
	b.do(chromedp.Navigate(s.page() + id))
	b.expectText("You played b2 and offered a draw.")
}

func TestMoveIsSentAfterLeavingGamePage(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, bo := s.player("ada"), s.player("bo")
	id := startGame(t, ada, bo, client.Rules{}).ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.expectText("Your move")
	s.kill()
	b.click("b2", "tictactoe")
	b.expectNoText("Resign")
	s.start()
	wait.Until(t, "the move to arrive", func() bool { return must.Do(bo.Game(wait.Context(t), id))(t).MoveCount == 1 })
}
