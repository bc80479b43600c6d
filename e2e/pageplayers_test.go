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

// playAs gives a browser the key of a client's player.
func (b *tab) playAs(s *server, c *client.Client) *tab {
	b.do(chromedp.Navigate(s.page() + "#key=" + c.Token()))
	b.sees("This browser now has that key")
	return b
}

func TestABrowserIsOnePlayerWhoCanMoveAndLeave(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--admin-secret", "sesame", "--no-computer")
	laptop := newBrowser(t, s.page())
	laptop.sees("A friend")
	laptop.lacks("Computer")
	for _, name := range []string{"Rene", "hard computer"} {
		laptop.fill("Your name", name)
		laptop.sees("Send your opponent this link") // The home page too says that a game is waiting, once there is one.
		if got := laptop.eval(`[...document.querySelectorAll(".badge")].map((e) => e.innerText)`); got != "open seat" {
			t.Errorf("these have a badge: %s", got)
		}
		laptop.click("tictactoe")
	}
	laptop.sees("Safari forgets it", "Waiting for an opponent")
	if players := s.user().run(0, "admin", "players", "--admin-secret", "sesame"); strings.Count(players, "\n") != 2 {
		t.Errorf("the players are:\n%s", players)
	}
	laptop.click("Save it")
	laptop.fill("Your name", "Ada")
	laptop.click("Show my key")
	laptop.sees("You are Ada", "Whoever has this key")
	laptop.shoot("me")
	link := laptop.value("Open this link")

	phone := newBrowser(t, "about:blank").playAs(s, s.player("Bo"))
	phone.do(chromedp.Navigate(link))
	phone.sees("Change player?")
	if address := phone.eval("location.href"); strings.Contains(address, "ttt_") {
		t.Errorf("the address is %s", address)
	}
	phone.click("Change")
	phone.sees("You are Ada", "Change to Bo")
	phone.click("Replace my key", "Replace")
	phone.sees("has been replaced")
	laptop.click("Your games")
	laptop.sees("does not know this browser's key", "None yet.", "Nobody is waiting.")
	laptop.click("use the new one")
	laptop.fill("A key from another device", phone.value("Or give this"))
	laptop.sees("You are Ada")

	laptop.click("Delete my player", "Delete")
	laptop.sees("has been deleted", "no player yet")
	s.expect("name is erased")
}

func TestThePlayersOfFormat1KeepAllTheirGames(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	var kept []string
	for i := range 6 {
		c := s.player(fmt.Sprint("spelling ", i))
		for range 10 {
			must.Do(c.CreateGame(wait.Context(t), client.GameOptions{}))(t)
		}
		kept = append(kept, fmt.Sprintf(`{id: %q, name: "spelling %d", token: %q, forgotten: %t}`, must.Do(c.Player(wait.Context(t)))(t).ID, i, c.Token(), i == 0))
	}
	b := newBrowser(t, s.page())
	b.eval(`(localStorage["tictactoe:name"] = "spelling 2", localStorage["tictactoe:players"] = JSON.stringify([` + strings.Join(kept, ",") + `]))`)
	b.do(chromedp.Reload())
	b.sees("Waiting for an opponent")
	must.Equal(t, "the saved name once it has been converted", b.eval(`localStorage["tictactoe:name"]`), "")
	b.do(chromedp.Reload())
	wantGames := func(n int) {
		b.await(fmt.Sprint(n, " games"), func() bool { return strings.Count(b.text(), "Waiting for an opponent") == n })
	}
	for _, n := range []int{8, 16, 32} {
		wantGames(n)
		b.click("More")
	}
	wantGames(60)
	if name := b.value("Your name"); name != "spelling 2" {
		t.Errorf("the browser's own player is %q", name)
	}

	right := s.args
	s.args = append(s.args, "--db", "wrong.db")
	s.crashAndRestart()
	wantGames(0)
	s.args = right
	s.crashAndRestart()
	wantGames(60)
}
