package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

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
	must.Equal(t, "the number of players", s.countPlayers(), 1)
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
	phone.click("Show player key", "Copy player key")
	phone.expectText("Copied.")
	phone.click("Replace player key", "Replace")
	phone.expectText("has been replaced")
	if strings.Contains(phone.text(), "Copied.") {
		t.Error(`"Copied." is shown beside the new player key`)
	}
	laptop.click("tictactoe")
	laptop.expectText("The player key for Ada no longer works.", "No games yet.")
	laptop.expectText("Nobody is waiting for an opponent.")
	laptop.click("Enter the new key")
	laptop.fill("Player key from another device", phone.value("Or enter this player key"))
	laptop.expectText("You are Ada")

	laptop.click("Delete my player", "Delete")
	laptop.expectText("has been deleted", "no player yet")
	s.expect("name erased")
	phone.expectText("Your player, Ada, has been deleted.")
	phone.click("Switch to Bo")
	phone.expectText("You are Bo")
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
	b.reload()
	b.expectText("Waiting for an opponent")
	must.Equal(t, "the saved name after conversion", b.eval(`localStorage["tictactoe:name"]`), "")
	b.reload()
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

func TestRejectionByWrongDatabaseDoesNotRevokeKey(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada := s.player("Ada")
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_GetPlayer_FullMethodName)
	b := newBrowser(t, proxy.URL)
	saved := fmt.Sprintf(`[{"id": %q, "name": "Ada", "token": %q, "chosen": 1}]`,
		must.Do(ada.Player(wait.Context(t)))(t).ID, ada.Token())
	b.expectText("Start a game")
	originalArgs := s.args
	s.args = append(s.args, "--db", "wrong.db")
	s.crashAndRestart()
	b.eval(fmt.Sprintf(`localStorage["tictactoe:players"] = %q`, saved))
	b.do(chromedp.Navigate(proxy.URL + "/me"))
	proxy.awaitReply()
	s.args = originalArgs
	s.crashAndRestart()
	proxy.release() // The rejection arrives when the right database is back.
	b.expectText("You are Ada")
}

func TestRevokedKeyNeverBecomesAnotherPlayer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t, "--admin-secret", "sesame"), wait.Context(t)
	earlier, ada, bo := s.player("Earlier"), s.player("Ada"), s.player("Bo")
	playing, open := startGame(t, ada, bo, client.Rules{}), must.Do(bo.CreateGame(ctx, client.GameOptions{}))(t).Game
	b := newBrowser(t, "about:blank").playAs(s, earlier)
	b.fill("Player key from another device", ada.Token())
	b.click("Switch")
	b.expectText("You are Ada")
	b.do(chromedp.Navigate(s.page() + playing.ID))
	b.expectText("Your move")

	must.NoError(t, ada.ReplaceToken(ctx, nil))
	const explanation = "The player key for Ada no longer works."
	b.expectText(explanation, "You cannot play", "Ada to move")
	buttons := map[string]string{open.ID: "Join as O", "": "Start", "new-tournament": "Create tournament"}
	for page, button := range buttons {
		b.do(chromedp.Navigate(s.page() + page))
		b.expectText(explanation)
		b.click(button)
		b.expectText("Choose how to continue at the top of the page.")
	}
	b.click("Ada")
	b.expectText(explanation, "Use a player key")
	b.expectNoText("Rename")
	must.Equal(t, "whether the open game is waiting", must.Do(bo.Game(ctx, open.ID))(t).Waiting(), true)
	must.Equal(t, "the number of players", s.countPlayers(), 3)

	b.click("Continue as a new player")
	b.expectText("This browser has no player yet", "Switch to Earlier")
	b.click("Start a game")
	b.fill("Your name", "Cy")
	b.expectText("Send your opponent this link")
	must.Equal(t, "the number of players after the user's choice", s.countPlayers(), 4)
}

// countPlayers returns the number of players on a server whose admin secret is "sesame".
func (s *server) countPlayers() int {
	const headingLines = 1
	return strings.Count(s.user().run(0, "admin", "players", "--admin-secret", "sesame"), "\n") - headingLines
}

func TestSignUpWithLostReplyCreatesOnePlayer(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--admin-secret", "sesame")
	proxy := newWithholdingProxy(t, s, pb.TicTacToe_CreatePlayer_FullMethodName)
	b := newBrowser(t, proxy.URL)
	b.click("Start")
	proxy.awaitReply()
	b.reload()
	proxy.release()
	b.click("Start")
	b.expectText("Send your opponent this link")
	must.Equal(t, "the number of players", s.countPlayers(), 1)
}

func TestOpenPagesDropNameOfDeletedPlayer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, erin := s.player("Ada"), s.player("Erin Smith")
	finished, playing := startGame(t, erin, ada, client.Rules{}), startGame(t, erin, ada, client.Rules{})
	must.Do(ada.Resign(ctx, finished.ID))(t)
	must.Do(ada.Rematch(ctx, finished.ID))(t)
	first := newBrowser(t, "about:blank").playAs(s, ada).open(s.page() + finished.ID)
	first.expectText("Erin Smith (X) won", "Waiting for your opponent")
	second := first.open(s.page() + playing.ID)
	second.expectText("Erin Smith to move")

	must.NoError(t, erin.DeletePlayer(ctx))
	second.expectText("deleted player (X) resigned.", "A rematch with a deleted player is not possible.")
	second.expectNoText("Rematch")
	first.find("Cancel offer") // This brings the tab to the front.
	for _, b := range []*tab{first, second} {
		b.expectNoText("Erin")
	}
}
