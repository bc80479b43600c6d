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

// manualSwiss has one game in each of its three rounds, and a clock that does not run out during a test.
var manualSwiss = client.TournamentSettings{
	Rules: longClock, Format: client.Swiss, Rounds: 3, GamesPerPairing: 1, ManualRounds: true, LateEntry: true,
}

// resignTournamentGame waits until a player has a game in a tournament, resigns it, and returns its ID.
func resignTournamentGame(t *testing.T, c *client.Client, id string) (gameID string) {
	t.Helper()
	ctx := wait.Context(t)
	me := must.Do(c.Player(ctx))(t)
	wait.Until(t, "a game for "+me.Name, func() bool {
		standing, _ := must.Do(c.Tournament(ctx, id))(t).Standing(me.ID)
		gameID = standing.GameID
		return gameID != ""
	})
	must.Do(c.Resign(ctx, gameID))(t)
	return gameID
}

// standingsTop returns the distance from the top of a tournament's page to its standings.
func (b *tab) standingsTop() string {
	return b.eval(`document.querySelector("section[aria-label=Standings]").getBoundingClientRect().top + scrollY`)
}

func TestLateEntrantPausesResumesAndLeavesOnPage(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t, "--admin-secret", "sesame"), wait.Context(t)
	host, bo, cy := s.player("host"), s.player("bo"), s.player("cy")
	id := must.Do(host.CreateTournament(ctx, "Club night", manualSwiss, nil))(t).ID
	must.Do(bo.JoinTournament(ctx, id, ""))(t)
	must.Do(cy.JoinTournament(ctx, id, ""))(t)
	phone := newPhone(t, s.page()+id)
	phone.expectText("Open for entries")
	top := phone.standingsTop()
	expect := func(state, text string) {
		t.Helper()
		phone.expectText(text)
		must.Equal(t, "the position of the standings in the state "+state, phone.standingsTop(), top)
		phone.screenshot("entry-" + state)
	}

	must.Do(host.StartTournament(ctx, id, 1))(t)
	expect("started", "A new entrant is paired from round 2, and missed rounds score 0.")
	playerCount := s.countPlayers()
	phone.fill("Your name", "k7m2-9xq4-h3vd-p8wt")
	expect("rejected", "That looks like an entry code or a link.")
	must.Equal(t, "the number of players", s.countPlayers(), playerCount)
	phone.fill("Your name", "ada")
	expect("late", "You are not paired in round 1, and missed rounds score 0. You will be paired from round 2.")

	phone.tap("Pause")
	expect("paused", "You are paused. You will not be paired until you resume")
	resignTournamentGame(t, bo, id)
	expect("awaited", "Waiting for paused entrants")
	phone.tap("Resume")
	expect("resumed", "You will be paired from round 2.")

	phone.tap("Leave")
	phone.expectText("You will forfeit your unfinished games", "To take a break, pause instead.")
	phone.screenshot("entry-leaving")
	phone.tap("No, go back")
	phone.expectText("You have joined as ada.")
	phone.tap("Leave", "Yes, leave")
	phone.expectText("You have left this tournament.")
	expect("ended", "Finished early after 1 game: another round would repeat a pairing or bye")
}

func TestRoundRobinEntrantCanResumeButNotPause(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	host := s.player("host")
	id := must.Do(host.CreateTournament(ctx, "League", client.TournamentSettings{Rules: longClock}, nil))(t).ID
	b := newBrowser(t, s.page()+id)
	b.fill("Your name", "ada")
	b.expectText("You have joined as ada.")
	b.expectNoText("Pause")
	ada := must.Do(host.Tournament(ctx, id))(t).Standings[0].Player.ID
	must.Do(s.player("bo").JoinTournament(ctx, id, ""))(t)
	must.Do(host.PauseEntrant(ctx, id, ada, true))(t)
	must.Do(host.StartTournament(ctx, id, 1))(t)
	b.expectText("Your remaining games wait until you resume.", "Waiting for paused entrants")
	b.click("Resume")
	b.expectText("Resign")
}

func TestFormAllowsLateEntryByDefault(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	b := newBrowser(t, "about:blank")
	for _, want := range []bool{true, false} {
		b.do(chromedp.Navigate(s.page() + "new-tournament"))
		if !want {
			b.click("Allow late entry")
		}
		b.fill("Tournament name", "Club night")
		b.expectText("Open for entries", "Swiss · 2 games per pairing")
		b.expectNoText("-round")
		must.Equal(t, "late entry", must.Do(s.connect().Tournament(ctx, b.gameID()))(t).Settings.LateEntry, want)
	}
}

func TestPersonalLinkJoinsAndMovesAnEntry(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	host, bo := s.player("host"), s.player("bo")
	settings := client.TournamentSettings{Rules: longClock, GamesPerPairing: 2}
	created := must.Do(host.CreateTournament(ctx, "AI 101", settings, []string{"Ada", "Bo"}))(t)
	id, code := created.ID, created.Roster[0].EntryCode
	link := s.page() + id + "#code=" + code

	first := newPhone(t, link)
	must.Equal(t, "the entry code", first.value("Your entry code"), code)
	must.Equal(t, "the address", first.eval("location.href"), s.page()+id)
	must.Equal(t, "the shared link", first.value("Players and bots can join"), s.page()+id)
	first.expectNoText("Your name")
	first.reload()
	first.find("Join")
	first.screenshot("entry-code")
	first.tap("Join")
	first.expectText("You have joined as Ada.")

	// Only the fragment of the address changes, so the browser does not load the page again.
	first.eval(fmt.Sprintf("location.hash = %q", "code="+created.Roster[1].EntryCode))
	first.expectText("You have already joined as Ada")
	must.Equal(t, "the address", first.eval("location.href"), s.page()+id)

	must.Do(bo.JoinTournament(ctx, id, created.Roster[1].EntryCode))(t)
	must.Do(host.StartTournament(ctx, id, 1))(t)
	first.expectText("Resign", "AI 101", "Round 1")
	first.screenshot("entry-game")
	firstGame := first.gameID()

	second := newBrowser(t, s.page()+id)
	second.fill("Your entry code", link)
	second.expectText("You have joined as Ada. Your current game stays on the device where it started.")
	second.expectNoText("Go to your game")
	must.Equal(t, "the second device's page", second.gameID(), id)
	second.screenshot("entry-second-device")
	second.do(chromedp.Navigate(s.page() + firstGame))
	second.expectText("You can only watch it here.")

	first.tap("AI 101")
	first.expectText("Your entry has moved to another device", "Finish your current game on this device.")
	first.tap("Go to your game", "Resign", "Yes, resign")
	first.expectText("Your entry has moved to another device", "Your entry code")
	first.screenshot("entry-moved")
	must.Equal(t, "the first device's page", first.gameID(), id)
	first.do(chromedp.Navigate(s.page() + firstGame))
	first.expectText("resigned.", "Your entry has moved to another device")
	second.expectText("Offer a draw")
	if second.gameID() == firstGame {
		t.Error("the second device is still on the first game")
	}

	holder := must.Do(host.Tournament(ctx, id))(t).Roster[0].PlayerID
	must.Do(host.RemoveEntrant(ctx, id, holder))(t)
	second.expectText("The organizer has removed you from this tournament.")
}

func TestOrganizerPausesRulesAndFinishesOnPage(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	host := s.player("host")
	places := []client.Place{
		{Name: "Sam Lee", ExternalID: "s1"}, {Name: "Sam Lee", ExternalID: "s2"}, {Name: "Bo", ExternalID: "s3"},
	}
	created := must.Do(host.CreateTournamentWithPlaces(ctx, "AI 101", manualSwiss, places))(t)
	id := created.ID
	var students []*client.Client
	for _, place := range created.Roster {
		student := s.player(place.ExternalID)
		must.Do(student.JoinTournament(ctx, id, place.EntryCode))(t)
		students = append(students, student)
	}
	b := newPhone(t, "about:blank").playAs(s, host)
	b.do(chromedp.Navigate(s.page() + id))
	b.expectText("Open for entries")
	if strings.Contains(b.text(), "s2") {
		t.Errorf("the page shows an external ID before the organizer has asked for it:\n%s", b.text())
	}
	b.tap("Entry codes", "Link for Sam Lee (s2)")
	must.Equal(t, "the personal link", b.value("Anyone with this link"),
		s.page()+id+"#code="+created.Roster[1].EntryCode)
	b.screenshot("organizer-link")
	b.tap("Close", "Manage entrants", "Pause Sam Lee (s2)")
	b.expectText("(1 paused)")
	b.screenshot("organizer-lists")
	top := b.standingsTop()

	b.tap("Start the tournament")
	b.expectText("Not connected", "Sam Lee (s1)")
	b.expectNoText("Sam Lee (s2)")
	b.tap("Start anyway")
	b.expectText("Round 1 · 0 of")
	must.Equal(t, "the position of the standings after the start", b.standingsTop(), top)
	b.expectNoText("Start round")
	firstGame := resignTournamentGame(t, students[0], id)
	b.expectText("Waiting for paused entrants")
	b.tap("Resume Sam Lee (s2)", "Start round 2", "Start anyway")
	b.expectText("Round 2 · 1 of")

	b.tap("Finish early")
	b.expectText("Any games in progress will be played to the end")
	b.tap("Yes, finish")
	b.expectText("Finishing early")
	b.tap("Remove Sam Lee (s2)")
	b.expectText("Sam Lee (s2) will forfeit")
	b.tap("Remove")
	b.expectText("Finished early after 2 games: the organizer ended it")
	b.screenshot("organizer-finished")

	spectator := newBrowser(t, s.page()+firstGame)
	spectator.expectText("AI 101", "Round 1", "resigned.")
	spectator.expectNoText("Change result")
	b.do(chromedp.Navigate(s.page() + firstGame))
	b.tap("Change result", "Draw", "Save")
	b.expectText("The organizer ruled that this game is a draw.")
	b.screenshot("organizer-ruling")
	spectator.expectText("The organizer ruled that this game is a draw.")
	spectator.screenshot("spectator-ruling")
}
