package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A pageLadder is a running ladder in which a test makes every move.
type pageLadder struct {
	*testing.T
	server    *server
	id        string
	organizer *client.Client
}

func startPageLadder(t *testing.T, s *server, settings client.TournamentSettings, roster ...string) *pageLadder {
	ctx, organizer := wait.Context(t), s.player("host")
	settings.Format, settings.PairingInterval = client.Ladder, 100*time.Millisecond
	id := must.Do(organizer.CreateTournament(ctx, "Practice", settings, roster))(t).ID
	must.Do(organizer.StartTournament(ctx, id, 1))(t)
	return &pageLadder{T: t, server: s, id: id, organizer: organizer}
}

func (l *pageLadder) link() string { return l.server.page() + l.id }

// enter adds an entrant who stays connected until the test ends.
func (l *pageLadder) enter(name string) *client.Client {
	c, ctx := l.server.player(name), wait.Context(l.T)
	must.Do(c.JoinTournament(ctx, l.id, ""))(l.T)
	go func() {
		for _, err := range c.WatchTournament(ctx, l.id) {
			if err != nil {
				return
			}
		}
	}()
	return c
}

func (l *pageLadder) standing(name string) client.Standing {
	l.Helper()
	for _, standing := range must.Do(l.organizer.Tournament(wait.Context(l.T), l.id))(l.T).Standings {
		if standing.Player.Name == name {
			return standing
		}
	}
	l.Fatalf("no entrant is named %s", name)
	return client.Standing{}
}

// playGames has two new entrants, ada and bo, play games that X wins, and then pauses bo.
func (l *pageLadder) playGames(count int) {
	ctx := wait.Context(l.T)
	players := map[string]*client.Client{"ada": l.enter("ada"), "bo": l.enter("bo")}
	var game client.Game
	for i := range count {
		var id string
		wait.Until(l.T, "the next game", func() bool {
			id = l.standing("ada").GameID
			return id != "" && id != game.ID
		})
		if i == count-1 {
			must.Do(players["bo"].PauseEntrant(ctx, l.id, "", true))(l.T)
		}
		game = must.Do(l.organizer.Game(ctx, id))(l.T)
		sides := []*client.Client{players[game.X.Name], players[game.O.Name]}
		for ply, name := range strings.Fields(lostOnAnEdge) {
			game = must.Do(sides[ply%2].Move(ctx, game, must.Do(engine.ParseCell(name))(l.T)))(l.T)
		}
	}
	wait.Until(l.T, "the last result", func() bool { return l.standing("ada").GameID == "" })
}

// callCount returns the number of calls to a method that the page has completed.
func (b *tab) callCount(method string) string {
	const count = `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/%s")).length`
	return b.eval(fmt.Sprintf(count, method))
}

func (b *tab) expectGameRows(count int) {
	b.Helper()
	b.await(fmt.Sprint(count, " games"), func() bool {
		return b.eval(`document.querySelectorAll(".recent-games tbody tr").length`) == fmt.Sprint(count)
	})
}

func TestPageCreatesAndRunsLadder(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, s.page()+"new-tournament")
	b.click("Ladder", "Hard", "Easy")
	wantNotIn(t, b.text(), "Rounds", "Start each round manually", "Allow late entry")
	b.fill("Pairing interval", "30")
	b.expectText("Open for entries", "at most once every 30 seconds", "/sdk/python.zip", `--name "Your name"`)
	id, ada := b.gameID(), s.player("ada")
	settings := must.Do(ada.JoinTournament(ctx, id, ""))(t).Settings
	must.Equal(t, "the computer levels", settings.Computers, []bot.Level{bot.Medium, bot.Hard})

	b.click("Start the ladder")
	b.expectText("0 games played, 0 in progress", "1500?", "? marks a provisional rating", "offline")
	b.click("Manage entrants", "Pause ada")
	b.expectText("Manage entrants (1 paused)")
	b.click("Remove ada")
	b.expectText("ada will forfeit their games in progress")
	b.click("Remove")
	b.expectText("removed")
	b.click("Finish ladder", "Yes, finish")
	b.expectText("Finished after 0 games")
	b.expectNoText("Enter a bot")
	b.click("tictactoe")
	b.expectText("Finished after 0 games · Ladder")
}

func TestVisitorOpensAnalysisOfLadderLoss(t *testing.T) {
	t.Parallel()
	l := startPageLadder(t, newServer(t), client.TournamentSettings{Rules: longClock})
	l.playGames(12)
	b := newBrowser(t, l.link())
	b.click("ada")
	b.expectText("12 games played, 0 in progress", "Games played", "Lost in 7 moves", "Won in 7 moves")
	b.expectGameRows(10)
	wantIn(t, b.eval(`document.querySelector(".rating-chart svg").ariaLabel`), "After 12 games")
	must.Equal(t, "the address", b.eval("location.href"), l.link()+"#entrant="+l.standing("ada").Player.ID)
	b.screenshot("ladder-entrant")

	b.click("Older games")
	b.expectGameRows(2)
	wantNotIn(t, b.text(), "deleted")
	b.click("Analyze the game against bo")
	b.expectText("Move 2 of 7", "a2 was the losing move")
	b.eval("history.back()")
	b.expectGameRows(2)

	linked := b.open(b.eval("location.href"))
	linked.expectGameRows(10)
	linked.expectText("Games played")
	before := []string{linked.callCount("ListTournamentGames"), linked.callCount("GetRatingHistory")}
	for _, name := range []string{"cy", "di", "eve"} {
		must.Do(l.server.player(name).JoinTournament(wait.Context(t), l.id, ""))(t)
		linked.expectText(name + "\n")
	}
	after := []string{linked.callCount("ListTournamentGames"), linked.callCount("GetRatingHistory")}
	must.Equal(t, "the numbers of calls for games and for the chart", after, before)
}

func TestLadderLossIsReplayedWithoutComputer(t *testing.T) {
	t.Parallel()
	l := startPageLadder(t, newServer(t, "--no-computer"), client.TournamentSettings{Rules: longClock})
	l.playGames(2)
	b := newBrowser(t, l.link())
	b.click("ada")
	b.expectGameRows(2)
	wantNotIn(t, b.text(), "Analyze", "--computer")
	b.click("Replay the game")
	b.expectText("Move 7 of 7")
}

func TestLadderPageExplainsDeletedGames(t *testing.T) {
	t.Parallel()
	l := startPageLadder(t, newServer(t, "--retention", "1s"), client.TournamentSettings{Rules: longClock})
	l.playGames(2)
	b := newBrowser(t, l.link()+"#entrant="+l.standing("ada").Player.ID)
	b.await("the notice of deleted games", func() bool {
		b.reload()
		b.expectText("Games played")
		return strings.Contains(b.text(), "The server has deleted 2 older games.")
	})
	wantIn(t, b.eval(`document.querySelector(".rating-chart svg").ariaLabel`), "After 2 games")
}

func TestPersonalLinkOfLadderLeavesEntryWithBot(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	l := startPageLadder(t, s, client.TournamentSettings{}, "Ada", "Bo")
	code := must.Do(l.organizer.Tournament(ctx, l.id))(t).Roster[0].EntryCode
	organizer := newBrowser(t, "about:blank").playAs(s, l.organizer)
	organizer.do(chromedp.Navigate(l.link()))
	organizer.expectText("Entry codes (0 of 2 used)", "--code YOUR-CODE")
	must.Do(s.player("bot").JoinTournament(ctx, l.id, code))(t)
	organizer.expectText("Entry codes (1 of 2 used)")
	botID := l.standing("Ada").Player.ID

	phone := newPhone(t, l.link()+"#code="+code)
	phone.expectText("python3 bot.py --tournament " + l.link() + " --code " + code)
	phone.screenshot("ladder-personal-link")
	phone.tap("Copy the install commands")
	phone.expectText("Copied.")
	must.Equal(t, "the copied lines", strings.TrimSpace(phone.eval("getSelection()")),
		"python3 -m venv .venv\n. .venv/bin/activate\npython3 -m pip install "+s.page()+"sdk/python.zip")
	phone.tap("Join")
	phone.expectText("your bot gets no more games")
	phone.tap("No, go back")
	must.Equal(t, "the holder of the entry", l.standing("Ada").Player.ID, botID)

	phone.tap("Join", "Yes, play here")
	phone.expectText("You have joined as Ada.")
	phone.tap("Leave", "Yes, leave", "Join again")
	phone.expectText("You have joined as Ada.")
}
