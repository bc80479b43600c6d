package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/japanese"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// pasteRecord replaces the text in the record form.
func (b *tab) pasteRecord(text string) {
	b.Helper()
	b.paste("Or paste", text)
}

// chooseRecord writes a file and selects it in the record form.
func (b *tab) chooseRecord(name, content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	must.NoError(b.T, os.WriteFile(path, []byte(content), 0o600))
	b.find("Choose a file")
	b.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
}

// dropRecord drops a file on the record form. It repeats the start of the drag until the page accepts it.
func (b *tab) dropRecord(name, content string) {
	b.Helper()
	drag := func(eventType string) (accepted bool) {
		return b.eval(fmt.Sprintf(`(() => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
			return document.body.dispatchEvent(new DragEvent(%q, { dataTransfer, bubbles: true, cancelable: true }));
		})()`, base64.StdEncoding.EncodeToString([]byte(content)), name, eventType)) == "false"
	}
	b.await("the page to accept a file", func() bool { return drag("dragover") })
	drag("drop")
}

func TestPageAnalyzesPastedRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t).page())
	b.click("Review a game record", "Review")
	b.expectText("Paste a record or choose a file first.")
	b.pasteRecord(lostOnAnEdge)
	b.fill("Board size", "3")
	b.expectText("Unnamed (X) won", "3×3, 3 in a row", "Move 7 of 7: X at b3")
	b.click("Analyze")
	b.expectText("Move 2 of 7", "a2 was the losing move", "would have held the draw")
	b.click("Forced win")
	b.expectText("Showing a forced win")
	b.reload()
	b.expectText("Move 2 of 7", "a2 was the losing move")

	// Another record must not get the saved analysis.
	b.click("Change record")
	if got := b.value("Or paste"); got != lostOnAnEdge {
		t.Errorf("the form has the text %q, want %q", got, lostOnAnEdge)
	}
	b.pasteRecord("b2 a1")
	b.click("Review")
	b.expectText("No result", "The record ends before either side has 3 in a row.")
	b.click("Analyze")
	b.expectText("The analysis found no mistakes")
	b.eval("history.go(-2)")
	b.expectText("Move 2 of 7", "a2 was the losing move")
	b.click("Play from here")
	b.expectText("Starting from the position before move 2")
}

func TestPageShowsSwap2ChoicesOfRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t).page()+"record")
	b.pasteRecord(`{"x":"bob","o":"ann","size":15,"clock_ms":60000,"opening_rule":"swap2","opener":"O",
		"opening_steps":["PLACE_THREE","PLACE_TWO","CHOOSE_O"],"step_times_ms":[1000,2000,20000],
		"moves":[[0,0],[0,1],[0,2],[3,3],[4,4],[7,7]],"winner":"O","reason":"RESIGNATION"}`)
	b.click("Review")
	b.expectText("ann (White) won", "Swap2", "ann opened with three stones.", "bob placed two more.")
	b.click("Previous move")
	b.expectText("Move 5 of 6", "0:40")
	b.await("the choice under the board", func() bool {
		return strings.Contains(b.eval(`document.querySelector(".message").innerText`), "ann chose White.")
	})

	b.click("Change record")
	b.pasteRecord(`{"size":15,"opening_rule":"swap2","opener":"O",
		"opening_steps":["PLACE_THREE","PLACE_TWO","CHOOSE_O"],"moves":[[0,0],[0,1],[0,2],[3,3],[4,4]]}`)
	b.click("Review")
	b.expectText("The opener opened with three stones.", "The second player placed two more.")
}

func TestPageListsGamesOfDroppedRecord(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, "about:blank")
	b.emulatePhone(360, 640)
	b.do(chromedp.Navigate(newServer(t).page() + "record"))
	b.dropRecord("club.sgf", "(;PB[<b>ann</b>]PW[bob]RE[B+R];B[hh];W[hg];B[jf])"+
		"(;PB[bob]PW["+strings.Repeat("long name ", 20)+"]RE[W+T]TM[300];B[hh];W[ig])(;SZ[9];B[ee])")
	b.expectText("Choose one of 3 games", "club.sgf", "1. <b>ann</b> and bob", "<b>ann</b> won · 3 moves", "No result")
	fitsWidth := func(screen string) {
		t.Helper()
		b.screenshot(screen)
		if b.eval("document.documentElement.scrollWidth <= 360") != "true" {
			t.Errorf("%s is wider than the window", screen)
		}
	}
	fitsWidth("record-list")
	b.tap("1. ")
	b.expectText("<b>ann</b> (Black) won", "bob (White) resigned.", "Game 1 of 3", "Move 3 of 3: Black at j10")
	b.tap("Previous move")
	b.expectText("Move 2 of 3")
	b.tap("Next game")
	b.expectText("Game 2 of 3", "bob (Black) ran out of time.", "Move 2 of 2")
	b.expectNoText("5:00") // The record has no times, so the remaining times are unknown.
	fitsWidth("record-review")
	b.tap("More")
	b.expectText("Notation")
	b.expectNoText("Download")
	b.tap("Close", "All games", "Change record")
	b.expectText("club.sgf")
	fitsWidth("record-form")
}

func TestPageExplainsRecordThatItCannotRead(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t).page()+"record")
	b.chooseRecord("large.sgf", strings.Repeat(" ", 60<<10+1))
	b.expectText("The record has 61 KiB, and the limit is 60 KiB.")
	b.pasteRecord("h8\nh8 h9")
	b.click("Review")
	b.expectText("Text cannot be read: line 2: move 2")
	b.pasteRecord("hello world")
	b.click("Review")
	b.expectText("Text cannot be read: line 1:", "is not SGF", `a valid move list: "hello" is not a cell`)

	const game = "(;PB[能代]PW[十和田]RU[house]RE[B+R];B[hh])"
	content := must.Do(japanese.ShiftJIS.NewEncoder().String(game))(t)
	b.chooseRecord("old.sgf", content+strings.Repeat(" ", 60<<10-len(content)))
	b.expectText("specify the file's encoding with the encoding option")
	b.eval(`(() => {
		const select = document.querySelector("select");
		select.value = "shift_jis";
		select.dispatchEvent(new Event("change"));
	})()`)
	b.click("Review")
	b.expectText(`unknown rule "house": set the variant option`)
	b.click("Renju", "Review")
	b.expectText("能代 (Black) won", "15×15, renju")
	b.reload()
	b.expectText("能代 (Black) won")

	b.click("Change record")
	b.pasteRecord("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1")
	b.click("Review")
	b.expectText("Unnamed (White) won", "d1 is forbidden to Black")
}
