package e2e

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestTerminalGameWithClockOpeningAndDrawOffer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s := newServer(t)
	a := s.user()
	x := a.start("new", "--gomoku", "--clock", "10m+5s", "--opening", "h8 h9", "--notation", "gomoku")
	invite := strings.Fields(x.expect(joinCommand))[1]
	id := strings.Split(invite, "/")[1]
	o := a.start("join", invite, "--name", "bo")
	o.expect(`15x15, 5 in a row, 10m\+5s(?s).*The opening ends with O at g8`)
	x.send("e2")
	o.expect(`played n5`)
	o.kill()
	x.expect(`bo \(O\) is away`)
	wantIn(t, a.run(1, "accept-draw", id, "--name", "bo"), "cannot accept a draw: your opponent did not offer one")
	x.expect(`bo \(O\) is back`)
	a.run(0, "move", id, "a2", "--name", "bo", "--offer-draw")
	x.expect(`played b15 and offered a draw`)
	x.send("undo")
	x.expect("cannot be taken back")
	x.send("draw")
	wantIn(t, x.wait(0), "Draw by agreement.")

	// Exporting gives the same result from the server, from a downloaded file, and from the output of replay --json.
	link := "http://" + s.http + "/" + id + ".sgf"
	a.startProgram(a.home, testenv.Program(t, "curl"), "-fsSO", "--noproxy", "*", link).wait(0)
	a.write("reply.json", a.run(0, "replay", id, "--json"))
	want := a.run(0, "export", id)
	wantIn(t, want,
		"PB[ada]PW[bo]RE[0]TM[600]OT[5 fischer]", ";B[hh]C[opening move]\n;W[hg]C[opening move]\n;B[en]BL[600]")
	for _, source := range []string{id + ".sgf", "reply.json", link} {
		if got := a.run(0, "export", source); got != want {
			t.Errorf("export %s: got:\n%s\nwant:\n%s", source, got, want)
		}
	}
	wantIn(t, a.run(0, "new", "--from", id, "--move", "3", "--computer", "easy"),
		"10m+5s", "The opening ends with X at n5", "Your move (O)")
}

func TestTerminalContinuesGameFromReplay(t *testing.T) {
	t.Parallel()
	a := newServer(t).user()
	a.write("game.txt", "b2 a2 a1 c3")
	p := newPane(a)
	for key, want := range map[string]string{"m": "Your move (O)", "i": "To take the other seat"} {
		p.press("clear; tictactoe replay ~/game.txt; echo ended $?", "Enter")
		p.expectText("move 0 of 4")
		p.press("End", "Left", "p")
		p.expectText("Which opponent?")
		p.press(key)
		p.expectText(want)
		p.press("q")
		p.expectText("ended 0")
	}
}

func TestPageGameWithClockOpeningAndDrawOffer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page())
	b.click("Gomoku", "More options", "Rapid")
	b.fill("Opening moves", "h8 z9")
	b.expectText("Check the opening moves", "z9 is off the board")
	b.screenshot("options")
	b.fill("Opening moves", "h8 h9")
	b.expectText("Waiting for an opponent", "10 min + 5 s")
	bo := s.player("bo")
	game := must.Do(bo.JoinGame(ctx, b.gameID()))(t).Game
	b.expectText("Your move", "10:00")
	b.click("Offer a draw", "e2,")
	b.expectText("You played e2 and offered a draw.", "away")
	game = must.Do(bo.Game(ctx, game.ID))(t)
	if game.LastMove.Cell != (engine.Cell{Row: 13, Col: 4}) || game.DrawOffer != engine.X || game.Rows[6][7] != 'O' {
		t.Fatalf("got %+v, want O at h9, and X's last move at e2 with a draw offer", game)
	}
	b.await("bo to be shown as present", func() bool {
		must.Do(bo.Game(ctx, game.ID))(t) // A call marks the player as present for only a few seconds.
		return !strings.Contains(b.text(), "away")
	})
	must.Do(bo.Move(ctx, game, engine.Cell{Col: 1}))(t)
	b.expectText("White played b15 and declined the draw.")
	b.await("X's clock to run", func() bool { return parseClock(t, b.timers()[0]) <= 10*time.Minute-2*time.Second })
	if title := b.eval("document.title"); !strings.HasPrefix(title, "Your move") {
		t.Errorf("got the title %q, want the prefix \"Your move\"", title)
	}
	b.click("f2,")
	b.expectText("Black played f2.")
	must.Do(bo.Move(ctx, must.Do(bo.Game(ctx, game.ID))(t), engine.Cell{Col: 2}, client.WithDrawOffer(true)))(t)
	b.expectText("White played c15 and offered a draw. Accept it, or make a move to decline.")
	b.screenshot("draw-offer")
	b.click("Accept the draw")
	b.expectText("agreed to a draw")
	b.click("Go to e2")
	b.expectText("Move 3 of 6: Black at e2")
	b.await("the clocks at move 3", func() bool { return strings.Count(b.text(), "10:00") == 2 })

	b.click("More")
	b.screenshot("more")
	wantIn(t, b.eval(`fetch(document.querySelector("a[download]").href).then((r) => r.text())`), ";B[en]")
	b.click("Letters for rows", "Close")
	b.expectText("Move 3 of 6: Black at n5")
	b.click("Play from here")
	b.reload()
	b.expectText("Starting from the position after move 3")
	b.click("Computer", "Start")
	b.expectText("Your move", "White played") // The player keeps their side, so the computer moves first.
	b.find("n5, Black")
}

func TestLossOnTimeIsShownOnPhone(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo with a rather long name")
	rules := client.Rules{Size: 15, WinLength: 5, Clock: client.Clock{Initial: 4 * time.Second}}
	id := must.Do(ada.CreateGame(ctx, client.GameOptions{Rules: rules}))(t).Game.ID
	b := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + id)
	b.emulatePhone(360, 512)
	// Joining starts the one-minute limit for the first move, so the browser is opened first.
	must.Do(bo.JoinGame(ctx, id))(t)
	b.expectText("Your move", "0:04.0")
	for i, c := range []*client.Client{ada, bo} {
		must.Do(c.Move(ctx, must.Do(c.Game(ctx, id))(t), engine.Cell{Row: i}))(t)
	}
	b.screenshot("phone-clock")
	b.expectText("You (Black) ran out of time.", "0:00.0")
	b.screenshot("phone-timeout")
	if got := b.eval("document.documentElement.scrollWidth"); got != "360" {
		t.Errorf("got a page width of %s, want 360", got)
	}
}

func TestPlayerIsPresentOnlyWhilePageIsOpen(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada := s.player("ada")
	game := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game
	b := newBrowser(t, s.page()+game.ID)
	b.click("Join as O")
	b.expectText("ada to move")
	// X makes a call after the page has joined as O. So when X is no longer present, the presence from O's join call
	// has expired too, and only the open page can keep O present.
	must.Do(ada.Game(ctx, game.ID))(t)
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	stream := must.Do(s.raw().Watch(watching, &pb.WatchRequest{GameId: game.ID, Presence: true}))(t)
	next := func() *pb.Presence {
		for {
			if presence := must.Do(stream.Recv())(t).GetPresence(); presence != nil {
				return presence
			}
		}
	}
	presence := next()
	for presence.GetX() {
		presence = next()
	}
	b.expectText("away")
	if !presence.GetO() {
		t.Fatal("a player whose page is open is not present")
	}
	b.do(chromedp.Navigate("about:blank"))
	// A page in the back/forward cache must not count as present. After a minute, Chromium evicts a cached page that
	// has an open call, which would hide the bug, so this deadline must be shorter than a minute.
	deadline := time.AfterFunc(45*time.Second, func() {
		t.Error("a page in the back/forward cache still counts as present")
		stopWatching()
	})
	defer deadline.Stop()
	for next().GetO() {
		continue
	}
}
