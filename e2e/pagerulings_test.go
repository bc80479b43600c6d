package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// phoneOf opens a page on a phone, as the entrant with the given name.
func (e *scriptedTournament) phoneOf(s *server, name, page string) *tab {
	for _, standing := range e.state().Standings {
		if standing.Player.Name == name {
			phone := newPhone(e.T, "about:blank").playAs(s, e.players[standing.Player.ID])
			phone.do(chromedp.Navigate(s.page() + page))
			return phone
		}
	}
	e.Fatalf("no entrant is named %s", name)
	return nil
}

func TestPlayerSeesRulingOnLastGame(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	settings := client.TournamentSettings{Format: client.Swiss, GamesPerPairing: 2, ManualRounds: true}
	e := startScripted(t, s, settings, "Ada", "Bo", "Cy", "Di")
	first := e.liveGames(2)[0]
	phone := e.phoneOf(s, first.X.Name, e.id)
	phone.expectText("Round 1, game 1 of 2")
	e.resignAsO(first)
	phone.expectText("Round 1, game 2 of 2")
	phone.screenshot("second-game")
	last := phone.gameID()
	phone.tap("Resign", "Yes, resign")
	phone.expectText("Your last game: You lost.", "You have no more games in round 1.")

	must.Do(e.organizer.SetResult(ctx, e.id, last, client.StatusOWon))(t)
	phone.expectText("Your last game: The organizer ruled that you won. As played: You lost.")
	phone.screenshot("last-game-ruled")
	phone.do(chromedp.Navigate(s.page() + last))
	phone.expectText("Ruling: You won", "As played: "+first.O.Name+" (X) won. You (O) resigned.")
	const winner = `document.querySelector(".seats li:has(strong) bdi").innerText`
	must.Equal(t, "the player who is marked as the winner", phone.eval(winner), first.X.Name)
	phone.screenshot("game-ruled")
}

func TestPlayerIsWarnedOfDelayedGameAndEarlyFinish(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	e := startScripted(t, s, client.TournamentSettings{GamesPerPairing: 2, ManualRounds: true}, "Ada", "Bo")
	first := e.liveGames(1)[0]
	must.Do(e.organizer.PauseEntrant(ctx, e.id, first.O.ID, true))(t)
	e.resignAsO(first)
	wait.Until(t, "the wait for the paused entrant", func() bool { return e.state().WaitingForPaused })
	phone := e.phoneOf(s, first.X.Name, e.id)
	phone.expectText("Waiting for paused entrants: "+first.O.Name, "Your game against a paused entrant will open here")
	phone.screenshot("delayed-game")

	must.Do(e.organizer.PauseEntrant(ctx, e.id, first.O.ID, false))(t)
	phone.expectText("game 2 of 2")
	must.Do(e.organizer.FinishTournament(ctx, e.id))(t)
	phone.expectText("The tournament is finishing early, so no more games will start.")
	must.Do(e.organizer.RemoveEntrant(ctx, e.id, first.X.ID))(t)
	phone.expectText("You (O) left the tournament or were removed from it.")
}

func TestStandingsAreDownloadedByButton(t *testing.T) {
	t.Parallel()
	s, dir := newServer(t), t.TempDir()
	e := startScripted(t, s, client.TournamentSettings{}, "Ada", "Bo")
	b := newBrowser(t, s.page()+e.id)
	params := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}
	must.Do(chromedp.Call(b.ctx, browser.SetDownloadBehavior, params))(t)
	b.click("Standings (CSV)")
	wait.Until(t, "the downloaded standings", func() bool {
		data, err := os.ReadFile(filepath.Join(dir, e.id+"-standings.csv"))
		return err == nil && strings.Contains(string(data), ",Ada,")
	})
	const brokenLinks = `Promise.all([...document.querySelectorAll("a[download]")].map((link) => fetch(link.href)))
		.then((responses) => responses.filter(({ ok }) => !ok).map(({ url }) => url))`
	must.Equal(t, "the broken download links", b.eval(brokenLinks), "")
}
