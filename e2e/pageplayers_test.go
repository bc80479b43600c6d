package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// playAs signs the browser in with the player key of c.
func (b *tab) playAs(s *server, c *client.Client) *tab {
	b.do(chromedp.Navigate(s.page() + "#key=" + c.Token()))
	b.expectText("Player key added.")
	return b
}

func TestBrowserPlayerCanBeRenamedTransferredAndDeleted(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--admin-secret", "sesame", "--no-computer")
	laptop := newBrowser(t, s.page())
	laptop.expectText("A friend")
	laptop.expectNoText("Computer")
	for _, name := range []string{"Rene", "hard computer"} {
		laptop.fill("Your name", name)
		// "Waiting for an opponent" would not work here, because the home page also shows it once a game exists.
		laptop.expectText("Send your opponent this link")
		if got := laptop.eval(`[...document.querySelectorAll(".badge")].map((e) => e.innerText)`); got != "open seat" {
			t.Errorf("got the badges %q, want only \"open seat\"", got)
		}
		laptop.click("tictactoe")
	}
	laptop.expectText("Safari deletes it", "Waiting for an opponent")
	if players := s.user().run(0, "admin", "players", "--admin-secret", "sesame"); strings.Count(players, "\n") != 2 {
		t.Errorf("got:\n%s\nwant a heading and one player", players)
	}
	laptop.click("Back it up")
	laptop.fill("Your name", "Ada")
	laptop.click("Show player key")
	laptop.expectText("You are Ada", "Anyone who has this player key")
	laptop.screenshot("me")
	link := laptop.value("Open this link")

	phone := newBrowser(t, "about:blank").playAs(s, s.player("Bo"))
	phone.do(chromedp.Navigate(link))
	phone.expectText("Switch player?")
	if address := phone.eval("location.href"); strings.Contains(address, "ttt_") {
		t.Errorf("got the address %s, want no player key in it", address)
	}
	phone.click("Switch")
	phone.expectText("You are Ada", "Switch to Bo")
	phone.click("Replace player key", "Replace")
	phone.expectText("has been replaced")
	laptop.click("Your games")
	laptop.expectText("does not recognize this browser's player key", "No games yet.")
	laptop.expectText("Nobody is waiting for an opponent.")
	laptop.click("enter the new player key")
	laptop.fill("Player key from another device", phone.value("Or enter this player key"))
	laptop.expectText("You are Ada")

	laptop.click("Delete my player", "Delete")
	laptop.expectText("has been deleted", "no player yet")
	s.expect("name erased")
}

func TestBrowserPlayersFromFormat1KeepTheirGames(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	var saved []string
	for i := range 6 {
		c := s.player(fmt.Sprint("spelling ", i))
		for range 10 {
			must.Do(c.CreateGame(wait.Context(t), client.GameOptions{}))(t)
		}
		id := must.Do(c.Player(wait.Context(t)))(t).ID
		saved = append(saved,
			fmt.Sprintf(`{id: %q, name: "spelling %d", token: %q, forgotten: %t}`, id, i, c.Token(), i == 0))
	}
	b := newBrowser(t, s.page())
	b.eval(`(localStorage["tictactoe:name"] = "spelling 2", ` +
		`localStorage["tictactoe:players"] = JSON.stringify([` + strings.Join(saved, ",") + `]))`)
	b.do(chromedp.Reload())
	b.expectText("Waiting for an opponent")
	must.Equal(t, "the saved name after conversion", b.eval(`localStorage["tictactoe:name"]`), "")
	b.do(chromedp.Reload())
	wantGames := func(n int) {
		b.await(fmt.Sprint(n, " games"), func() bool { return strings.Count(b.text(), "Waiting for an opponent") == n })
	}
	for _, n := range []int{8, 16, 32} {
		wantGames(n)
		b.click("Show more")
	}
	wantGames(60)
	if name := b.value("Your name"); name != "spelling 2" {
		t.Errorf("got the current player %q, want \"spelling 2\"", name)
	}

	originalArgs := s.args
	s.args = append(s.args, "--db", "wrong.db")
	s.crashAndRestart()
	wantGames(0)
	s.args = originalArgs
	s.crashAndRestart()
	wantGames(60)
}
