package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPersonPlaysAndPausesInLadder(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	l := startPageLadder(t, s, client.TournamentSettings{Rules: longClock})
	bo := l.enter("bo")
	phone := newPhone(t, l.link())
	phone.fill("Your name", "ada")
	phone.expectText("No game will start until you choose “Ready to play”.")
	must.Equal(t, "whether ada is connected before choosing to play", l.standing("ada").Present, false)
	must.Equal(t, "ada's own state", phone.eval(`document.querySelector(".mine .state").innerText`), "paused")
	phone.screenshot("ladder-joined")

	phone.tap("Ready to play")
	// The ranking shows this sentence too, so also wait for a control that only the page of a live game has.
	phone.expectText("Another game follows this one.", "Resign")
	phone.screenshot("ladder-game")
	first := phone.gameID()
	must.Do(bo.Resign(ctx, first))(t)
	phone.expectText("Your last game: You won.", "Another game follows this one.")
	phone.tap("Paused")
	phone.expectText("No new game will start after this one.")
	second := phone.gameID()
	must.Do(bo.Resign(ctx, second))(t)
	phone.expectText("No game will start until you choose")
	phone.screenshot("ladder-game-over")
	must.Equal(t, "whether ada is paused", l.standing("ada").Paused, true)

	// A resumed entrant who only looks at an old game or at the ranking is not paired.
	phone.do(chromedp.Navigate(s.page() + first))
	phone.expectText("You won", "No game will start until you choose")
	wait.Until(t, "ada to be offline", func() bool { return !l.standing("ada").Present })
	must.Do(l.organizer.PauseEntrant(ctx, l.id, l.standing("ada").Player.ID, false))(t)
	phone.tap("Ranking")
	phone.expectText("2 games played, 0 in progress")
	must.Equal(t, "whether ada is connected while looking at the ranking", l.standing("ada").Present, false)

	phone.do(chromedp.Navigate(s.page() + second))
	phone.tap("Ready to play")
	phone.expectText("Another game follows this one.")
	must.Equal(t, "the game on the screen", phone.gameID(), l.standing("ada").GameID)
}

func TestAnalysisPausesPersonInLadder(t *testing.T) {
	t.Parallel()
	l := startPageLadder(t, newServer(t), client.TournamentSettings{Rules: longClock})
	l.playGames(1)
	b := newBrowser(t, l.link())
	b.fill("Your name", "cy")
	for _, name := range []string{"ada", "bo"} {
		must.Do(l.organizer.PauseEntrant(wait.Context(t), l.id, l.standing(name).Player.ID, true))(t)
	}
	b.click("Ready to play")
	b.expectText("Waiting for an opponent.")
	loser := "ada"
	if l.standing("bo").Losses > 0 {
		loser = "bo"
	}
	b.click(loser, "Analyze the game")
	b.expectText("a2 was the losing move", "No game will start until you choose")
	must.Equal(t, "whether cy is paused", l.standing("cy").Paused, true)
}

func TestLadderPageExplainsPauseAfterTimeouts(t *testing.T) {
	t.Parallel()
	settings := client.TournamentSettings{
		Rules: client.Rules{MoveTimeout: time.Second}, Computers: []bot.Level{bot.Easy},
	}
	l := startPageLadder(t, newServer(t), settings)
	b := newBrowser(t, l.link())
	b.fill("Your name", "ada")
	b.click("Ready to play")
	b.expectText("You were paused because you lost 3 games in a row on time.")
	b.screenshot("ladder-timeouts")

	// Coming back to the ladder's page would end the pause, if the page watched it with the player's token.
	wait.Until(t, "ada to be offline", func() bool { return !l.standing("ada").Present })
	b.do(chromedp.Navigate(l.link()))
	b.expectText("paused after 3 timeouts", "You were paused because")
}
