package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var shots = flag.String("shots", "", "save screenshots of the web page in this directory")

// lanHost resolves to loopback, but the browser does not treat it as a secure context. It simulates a server on a
// home network.
const lanHost = "lan.test"

// page returns the URL of the server's web page.
func (s *server) page() string {
	return "http://" + strings.Replace(s.http, "127.0.0.1", lanHost, 1) + "/"
}

// A tab is a page in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
	// pressed is the place and time of the last click or tap.
	pressed struct {
		x, y float64
		at   time.Time
	}
}

func newBrowser(t *testing.T, url string) *tab {
	testenv.Long(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("host-resolver-rules", "MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-features", "site-per-process,Translate"),
		chromedp.Flag("disable-back-forward-cache", false),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.DisableGPU, chromedp.WindowSize(1100, 860),
		chromedp.WSURLReadTimeout(wait.Timeout),
	)
	ctx, stop := context.WithTimeout(context.Background(), wait.TestTimeout)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(func() {
		quit()
		stop()
	})
	return (&tab{T: t, ctx: ctx}).open(url)
}

// newPhone opens a page in a new browser with a narrow touch screen.
func newPhone(t *testing.T, url string) *tab {
	b := newBrowser(t, url)
	b.emulatePhone(360, 740)
	return b
}

// open opens another tab in the same browser.
func (b *tab) open(url string) *tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.Cleanup(closeTab)
	next := &tab{T: b.T, ctx: ctx}
	next.do(chromedp.Navigate(url))
	return next
}

// playAs signs the browser in with the player key of c.
func (b *tab) playAs(s *server, c *client.Client) *tab {
	b.do(chromedp.Navigate(s.page() + "#key=" + c.Token()))
	b.expectText("Player key added.")
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must.NoError(b.T, chromedp.Do(b.ctx, actions...))
}

// reload reloads the page, and waits until the new document has loaded. chromedp.Reload can return before that, if the
// page has just changed its own URL.
func (b *tab) reload() {
	b.Helper()
	b.eval("window.isOldDocument = true")
	b.do(chromedp.Reload())
	wait.Until(b.T, "the page to reload", func() bool {
		const isLoaded = `!window.isOldDocument && document.readyState === "complete"`
		loaded, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](isLoaded))
		return err == nil && loaded // A script fails if its document is replaced while it runs.
	})
}

func (b *tab) eval(expression string) string {
	b.Helper()
	script := "(async () => String(await (" + expression + ")))()"
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must.NoError(b.T, err)
	return value
}

// text returns the page's visible text, without the Unicode bidirectional isolates that surround names.
func (b *tab) text() string {
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(b.eval("document.body.innerText"))
}

func (b *tab) await(what string, done func() bool) {
	b.Helper()
	if !wait.Poll(wait.Timeout, done) {
		b.Fatalf("timed out waiting for %q on this page:\n%s", what, b.text())
	}
}

func (b *tab) expectText(parts ...string) {
	b.Helper()
	for _, part := range parts {
		b.await(part, func() bool { return strings.Contains(b.text(), part) })
	}
}

// A box is the position of a control in the window.
type box struct{ X, Y, Width, Height float64 }

func (c box) center() (x, y float64) { return c.X + c.Width/2, c.Y + c.Height/2 }

func (c box) contains(x, y float64) bool {
	return x >= c.X && x <= c.X+c.Width && y >= c.Y && y <= c.Y+c.Height
}

// find waits for an enabled control whose text or label starts with label, and scrolls it into view.
func (b *tab) find(label string) (found box) {
	b.Helper()
	must.NoError(b.T, errorOf(chromedp.Call(b.ctx, page.BringToFront, struct{}{})))
	b.await(label, func() bool {
		return json.Unmarshal([]byte(b.eval(fmt.Sprintf(`(() => {
			const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
			const control = [...scope.querySelectorAll("button, label, a, summary")].find((e) =>
				e.checkVisibility() && e.ariaDisabled !== "true" && getComputedStyle(e).pointerEvents !== "none" &&
				(e.ariaLabel ?? e.innerText).replace(/[\u2068\u2069]/g, "").startsWith(%q));
			control?.scrollIntoView({ block: "center" });
			return JSON.stringify(control?.getClientRects()[0]);
		})()`, label))), &found) == nil
	})
	return found
}

// doubleClickInterval is longer than the time in which the page treats two clicks as a double click.
const doubleClickInterval = 600 * time.Millisecond

// press finds each control and presses its center once. If a control has moved in between, the test fails later.
// Before it presses a control in the same place as the previous one, it pauses, as a user would to read it.
func (b *tab) press(labels []string, pressAt func(x, y float64)) {
	b.Helper()
	for _, label := range labels {
		control := b.find(label)
		if control.contains(b.pressed.x, b.pressed.y) {
			time.Sleep(doubleClickInterval - time.Since(b.pressed.at))
		}
		b.pressed.x, b.pressed.y = control.center()
		pressAt(control.center())
		b.pressed.at = time.Now()
	}
}

func (b *tab) click(labels ...string) {
	b.Helper()
	b.press(labels, func(x, y float64) { b.do(chromedp.MouseClickXY(x, y)) })
}

func (b *tab) tap(labels ...string) {
	b.Helper()
	b.press(labels, func(x, y float64) { b.do(chromedp.TapXY(x, y)) })
}

// emulatePhone gives the tab a touch screen of the given size.
func (b *tab) emulatePhone(width, height int64) {
	b.do(chromedp.EmulateViewport(width, height,
		chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
}

// paste replaces the text of a field.
func (b *tab) paste(label, text string) {
	b.Helper()
	b.click(label)
	b.eval(fmt.Sprintf(`(document.activeElement.select(), document.execCommand("insertText", false, %q))`, text))
}

// fill replaces the text of a field, and presses Enter.
func (b *tab) fill(label, text string) {
	b.Helper()
	b.paste(label, text)
	b.do(chromedp.KeyEvent(kb.Enter))
}

func (b *tab) expectNoText(part string) {
	b.Helper()
	b.await("no "+part, func() bool { return !strings.Contains(b.text(), part) })
}

// value returns the text of a field.
func (b *tab) value(label string) string {
	b.Helper()
	b.click(label)
	return b.eval("document.activeElement.value")
}

func (b *tab) gameID() string { return b.eval("location.pathname.slice(1)") }

// screenshot saves the page in both color schemes, if the -shots flag is set.
func (b *tab) screenshot(name string) {
	if *shots == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		media := emulation.SetEmulatedMediaParams{Features: features}
		must.NoError(b.T, errorOf(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media)))
		b.eval("Promise.all(document.getAnimations().map((a) => a.finished))")
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must.NoError(b.T, err)
		must.NoError(b, os.WriteFile(filepath.Join(*shots, name+"-"+scheme+".png"), picture, 0o600))
	}
}
