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

var shots = flag.String("shots", "", "save screenshots of the page in this folder")

// lanHost leads to loopback, but the browser trusts it no more than it would a
// machine on a home network.
const lanHost = "lan.test"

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
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-features", "site-per-process,Translate"), chromedp.Flag("disable-back-forward-cache", false),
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
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
	must.NoError(b.T, err)
	return value
}

// text returns what the page shows, without the marks that isolate names.
func (b *tab) text() string {
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(b.eval("document.body.innerText"))
}

func (b *tab) await(what string, done func() bool) {
	b.Helper()
	if !wait.Poll(wait.Timeout, done) {
		b.Fatalf("timed out waiting for %q on this page:\n%s", what, b.text())
	}
}

func (b *tab) sees(parts ...string) {
	b.Helper()
	for _, part := range parts {
		b.await(part, func() bool { return strings.Contains(b.text(), part) })
	}
}

// find waits for the control whose text or label begins so, and returns its centre once that has stopped moving.
func (b *tab) find(label string) (x, y float64) {
	b.Helper()
	must.NoError(b.T, failure(chromedp.Call(b.ctx, page.BringToFront, struct{}{})))
	b.await(label, func() bool {
		lastX, lastY := x, y
		_, err := fmt.Sscan(b.eval(fmt.Sprintf(`(() => {
			const control = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, label, a, summary")].find((e) => e.checkVisibility() && (e.ariaLabel ?? e.innerText).startsWith(%q));
			window.found = control;
			control?.scrollIntoView({ block: "center" });
			const box = control?.getClientRects()[0];
			return box && (box.x + box.width / 2) + " " + (box.y + box.height / 2);
		})()`, label)), &x, &y)
		return err == nil && x == lastX && y == lastY
	})
	return x, y
}

// swallowMiss keeps the next click from the page, unless it is on the control that was found last.
const swallowMiss = `(window.missed = true, addEventListener("click", (event) => {
	window.missed = !window.found.contains(event.target);
	if (window.missed) {
		event.preventDefault();
		event.stopPropagation();
	}
}, { capture: true, once: true }))`

// click clicks each control once. A reply from the server can move a control from under
// the pointer at any moment, so a click that misses is swallowed and aimed again.
func (b *tab) click(labels ...string) {
	b.Helper()
	for _, label := range labels {
		b.await("a click on "+label, func() bool {
			x, y := b.find(label)
			b.eval(swallowMiss)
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

func (b *tab) lacks(part string) {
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

func (b *tab) shoot(name string) {
	if *shots == "" {
		return
	}
	for _, scheme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		must.NoError(b.T, failure(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})))
		b.eval("Promise.all(document.getAnimations().map((a) => a.finished))")
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must.NoError(b.T, err)
		must.NoError(b, os.WriteFile(filepath.Join(*shots, name+"-"+scheme+".png"), picture, 0o600))
	}
}
