package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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
	return (&tab{t, ctx}).open(url)
}

// open opens another tab in the same browser.
func (b *tab) open(url string) *tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.Cleanup(closeTab)
	next := &tab{b.T, ctx}
	next.do(chromedp.Navigate(url))
	return next
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must.NoError(b.T, chromedp.Do(b.ctx, actions...))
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

// find waits for a control whose text or label starts with label, and returns its center once it has stopped moving.
func (b *tab) find(label string) (x, y float64) {
	b.Helper()
	must.NoError(b.T, errorOf(chromedp.Call(b.ctx, page.BringToFront, struct{}{})))
	b.await(label, func() bool {
		lastX, lastY := x, y
		_, err := fmt.Sscan(b.eval(fmt.Sprintf(`(() => {
			const scope = document.querySelector("dialog[open]") ?? document;
			const control = [...scope.querySelectorAll("button, label, a, summary")]
				.find((e) => e.checkVisibility() && (e.ariaLabel ?? e.innerText).startsWith(%q));
			window.found = control;
			control?.scrollIntoView({ block: "center" });
			const box = control?.getClientRects()[0];
			return box && (box.x + box.width / 2) + " " + (box.y + box.height / 2);
		})()`, label)), &x, &y)
		return err == nil && x == lastX && y == lastY
	})
	return x, y
}

// ignoreMissedClick is a script that discards the next click, unless it hits the control that find found last.
const ignoreMissedClick = `(window.missed = true, addEventListener("click", (event) => {
	window.missed = !window.found.contains(event.target);
	if (window.missed) {
		event.preventDefault();
		event.stopPropagation();
	}
}, { capture: true, once: true }))`

// click clicks each control once. A reply from the server can move a control away from the pointer at any time,
// so a click that misses is discarded and retried.
func (b *tab) click(labels ...string) {
	b.Helper()
	for _, label := range labels {
		b.await("a click on "+label, func() bool {
			x, y := b.find(label)
			b.eval(ignoreMissedClick)
			b.do(chromedp.MouseClickXY(x, y))
			return b.eval("window.missed") != "true"
		})
	}
}

// fill replaces the text of a field, and presses Enter.
func (b *tab) fill(label, text string) {
	b.Helper()
	b.click(label)
	b.eval(fmt.Sprintf(`(document.activeElement.select(), document.execCommand("insertText", false, %q))`, text))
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

func (b *tab) tap(labels ...string) {
	b.Helper()
	for _, label := range labels {
		b.do(chromedp.TapXY(b.find(label)))
	}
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
