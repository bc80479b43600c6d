package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// firefoxPrefs blocks all cookies, which also blocks local storage, and keeps Firefox off the network.
const firefoxPrefs = `
user_pref("network.cookie.cookieBehavior", 2);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// A firefox is a headless Firefox, controlled through WebDriver BiDi.
type firefox struct {
	*testing.T
	conn    *websocket.Conn
	context string
	browser *process
}

type bidiReply struct {
	Type, Message string
	Result        struct {
		Contexts []struct{ Context string }
		Result   struct{ Value any }
	}
}

func newFirefox(t *testing.T, url string) *firefox {
	testenv.Long(t)
	a := newAccount(t)
	a.write("user.js", firefoxPrefs)
	const origin = "http://localhost"
	browser := a.startProgram(a.home, testenv.Program(t, "firefox-esr", "firefox"),
		"--headless", "--profile", a.home, "--remote-debugging-port=0", "--remote-allow-origins", origin)
	conn, err := websocket.Dial(browser.expect(`listening on (ws://\S+)\s`)+"/session", "", origin)
	must.NoError(t, err)
	must.NoError(t, conn.SetDeadline(time.Now().Add(wait.TestTimeout)))
	f := &firefox{T: t, browser: browser, conn: conn}
	f.call("session.new", map[string]any{"capabilities": struct{}{}})
	f.context = f.call("browsingContext.getTree", map[string]any{}).Result.Contexts[0].Context
	f.call("browsingContext.navigate", map[string]any{"context": f.context, "url": url, "wait": "complete"})
	return f
}

func (f *firefox) call(method string, params map[string]any) (reply bidiReply) {
	must.NoError(f.T, websocket.JSON.Send(f.conn, map[string]any{"id": 1, "method": method, "params": params}))
	must.NoError(f.T, websocket.JSON.Receive(f.conn, &reply))
	if reply.Type != "success" {
		f.Fatalf("%s: %s", method, reply.Message)
	}
	return reply
}

func (f *firefox) eval(expression string) string {
	params := map[string]any{
		"expression": expression, "target": map[string]string{"context": f.context}, "awaitPromise": false,
	}
	return fmt.Sprint(f.call("script.evaluate", params).Result.Result.Value)
}

func (f *firefox) expectText(text string) {
	wait.Until(f.T, text, func() bool { return strings.Contains(f.eval("document.body.innerText"), text) })
}

func TestGameInFirefoxWithCookiesBlocked(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	id := must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	f := newFirefox(t, "http://"+s.http+"/"+id)
	f.expectText("Open to join")
	if got := f.eval(`try { localStorage.length } catch (e) { e.name }`); got != "SecurityError" {
		t.Fatalf("reading localStorage: got %s, want SecurityError", got)
	}
	f.eval(`document.querySelector(".primary").click()`)
	for game, err := range c.Watch(ctx, id, client.WatchOptions{}) {
		switch must.Do(game, err)(t).Turn {
		case engine.X:
			must.Do(c.Move(ctx, game, game.EmptyCells()[0]))(t)
		case engine.O:
			f.expectText("X played " + game.LastMove.Cell.String())
			f.eval(fmt.Sprintf(`document.querySelector("[data-cell=%v]").click()`, game.EmptyCells()[0]))
		case engine.None:
		}
	}
	f.expectText("ada (X) won")
	f.call("browser.close", map[string]any{})
	f.browser.wait(0)
}
