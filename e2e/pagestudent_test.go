package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPersonalLinkOfTournamentWarnsOwnerOfBot(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	settings := client.TournamentSettings{Rules: client.Rules{Size: 9, WinLength: 5}}
	created := must.Do(s.player("host").CreateTournament(ctx, "Final", settings, []string{"Ada", "Bo"}))(t)
	link, code := s.page()+created.ID, created.Roster[0].EntryCode
	const warning = "Join is for playing by hand in this browser. " +
		"It takes the entry away from a bot that uses this code."

	phone := newPhone(t, link+"#code="+code)
	phone.expectText(warning)
	phone.screenshot("final-personal-link")
	phone.tap("Enter a bot")
	phone.expectText("python3 bot.py --tournament "+link+" --code "+code, "python3 -m pydoc tictactoe",
		"python3 bot.py "+strings.TrimSuffix(s.page(), "/")+" --computer easy --games 4 --size 9 --win 5")
	phone.screenshot("final-enter-a-bot")
	phone.tap("Join")
	phone.expectText("You have joined as Ada.")

	// The form comes back when the bot takes the entry, and so must the warning.
	must.Do(s.player("bot").JoinTournament(ctx, created.ID, code))(t)
	phone.expectText("Your entry has moved", warning)
}

func TestPersonalLinkOfLadderShowsRankingBesideInstructions(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	l := startPageLadder(t, s, client.TournamentSettings{}, "Ada", "Bo")
	code := must.Do(l.organizer.Tournament(ctx, l.id))(t).Roster[0].EntryCode
	must.Do(s.player("bot").JoinTournament(ctx, l.id, code))(t)
	b := newBrowser(t, "about:blank")
	b.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(l.link()+"#code="+code))
	b.expectText("--code "+code, "1500?")
	b.screenshot("ladder-personal-link-wide")
	for _, selector := range []string{".ranking", ".newcomer pre"} {
		isVisible := b.eval(`document.querySelector("` + selector + `").getBoundingClientRect().bottom <= innerHeight`)
		must.Equal(t, "whether "+selector+" is visible without scrolling", isVisible, "true")
	}
}

func TestReplayOfProgramFailureStatesItAndCopiesPositions(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	l := startPageLadder(t, s, client.TournamentSettings{Rules: longClock})
	players := map[string]*client.Client{"ada": l.enter("ada"), "bo": l.enter("bo")}
	var id string
	wait.Until(t, "the game to start", func() bool {
		id = l.standing("ada").GameID
		return id != ""
	})
	must.Do(players["bo"].PauseEntrant(ctx, l.id, "", true))(t)
	game := must.Do(l.organizer.Game(ctx, id))(t)
	x, o := players[game.X.Name], players[game.O.Name]
	play(t, x, id, "b2")
	play(t, o, id, "a2")
	play(t, x, id, "a1")
	must.Do(o.ReportFailure(ctx, id))(t)
	wait.Until(t, "the result", func() bool { return l.standing("ada").GameID == "" })

	b := newBrowser(t, l.link())
	b.click(game.O.Name, "Analyze the game")
	const reason = "(O) lost because the program failed."
	b.expectText(reason+" The analysis found a mistake at move 2.", "Move 3 of 3")
	wantIn(t, b.eval(`document.querySelector(".message > strong:first-child").innerText`), reason)
	b.screenshot("ladder-program-failure")

	b.click("Previous move")
	b.expectText(reason+" a2 was the losing move", "Move 2 of 3")
	b.eval(`addEventListener("copy", () => { window.copied = String(getSelection()) })`)
	b.click("Copy position for Python")
	b.expectText("Copied.")
	must.Equal(t, "the copied position", b.eval("window.copied"),
		"tictactoe.Board(3, 3, 'freestyle', moves=[(1, 1), (0, 1)])")
	b.emulatePhone(360, 640)
	b.find("Copy position for Python")
	b.screenshot("ladder-copy-position")
}
