package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A scriptedTournament is a tournament whose games the test ends by resignation.
type scriptedTournament struct {
	*testing.T
	id        string
	organizer *client.Client
	players   map[string]*client.Client // The key is the player's ID.
}

// startScripted starts a tournament with the given entrants.
func startScripted(t *testing.T, s *server, settings client.TournamentSettings, names ...string) *scriptedTournament {
	ctx := wait.Context(t)
	settings.Rules.MoveTimeout = time.Hour
	e := &scriptedTournament{T: t, organizer: s.player("organizer"), players: map[string]*client.Client{}}
	e.id = must.Do(e.organizer.CreateTournament(ctx, "Club night", settings, nil))(t).ID
	for _, name := range names {
		c := s.player(name)
		e.players[must.Do(c.Player(ctx))(t).ID] = c
		must.Do(c.JoinTournament(ctx, e.id, ""))(t)
	}
	must.Do(e.organizer.StartTournament(ctx, e.id, 1))(t)
	return e
}

func numberedNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("Alex Student %d", i+1))
	}
	return names
}

func (e *scriptedTournament) state() client.Tournament {
	return must.Do(e.organizer.Tournament(wait.Context(e.T), e.id))(e.T)
}

// liveGames waits until count games are in progress, and returns them.
func (e *scriptedTournament) liveGames(count int) (games []client.Game) {
	wait.Until(e.T, fmt.Sprint(count, " games in progress"), func() bool {
		games = nil
		filter := client.TournamentGameFilter{Unfinished: true}
		for g, err := range e.organizer.ListTournamentGames(wait.Context(e.T), e.id, filter) {
			must.NoError(e.T, err)
			games = append(games, g.Game)
		}
		return len(games) == count
	})
	return games
}

// resignAsO lets X win each game.
func (e *scriptedTournament) resignAsO(games ...client.Game) {
	for _, game := range games {
		must.Do(e.players[game.O.ID].Resign(wait.Context(e.T), game.ID))(e.T)
	}
}

// readRows is a script that returns the sum of the visible cells and the visible total of each cross-table row.
const readRows = `JSON.stringify([...document.querySelectorAll(".cross tbody tr")].map((row) => {
	const value = (element) => Number(element.innerText.replace("½", ".5") || -1);
	return {
		Name: row.querySelector("bdi").innerText,
		Sum: [...row.querySelectorAll(".points")].reduce((sum, cell) => sum + value(cell), 0),
		Total: value(row.querySelector(".total")),
	};
}))`

// expectRowsAddUp waits until the cross-table has a row for each standing, whose cells and total match its points.
func (b *tab) expectRowsAddUp(standings []client.Standing) {
	b.Helper()
	type row struct {
		Name       string
		Sum, Total float64
	}
	var got, want []row
	for _, s := range standings {
		want = append(want, row{s.Player.Name, s.Points, s.Points})
	}
	if !wait.Poll(wait.Timeout, func() bool {
		must.NoError(b.T, json.Unmarshal([]byte(b.eval(readRows)), &got))
		return slices.Equal(got, want)
	}) {
		b.Fatalf("the cross-table's rows differ from the standings (-want +got):\n%s", cmp.Diff(want, got))
	}
}

// expectCell waits for a cell of the cross-table that shows a symbol and has a label that ends with the given text.
func (b *tab) expectCell(symbol, label string) {
	b.Helper()
	b.await(symbol+" for "+label, func() bool {
		found := b.eval(fmt.Sprintf(`[...document.querySelectorAll(".cross td > [aria-label]")]
			.some((cell) => cell.querySelector("b")?.innerText === %q && cell.ariaLabel.endsWith(%q))`, symbol, label))
		return found == "true"
	})
}

func TestCrossTableAddsUpWithByeForfeitMissedRoundAndRuling(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	settings := client.TournamentSettings{Format: client.Swiss, Rounds: 2, GamesPerPairing: 2, ManualRounds: true}
	e := startScripted(t, s, settings, "Ada", "Bo", "Cy", "Di", "Maximiliane Featherstonehaugh")
	b := newBrowser(t, "about:blank").playAs(s, e.organizer).open(s.page() + e.id)
	b.expectCell("…", "1 game in progress")

	// In round 1, one entrant has the bye, and another is removed and forfeits their second game.
	games := e.liveGames(2)
	ruled, removed := games[0], games[1].O
	must.Do(e.organizer.RemoveEntrant(ctx, e.id, removed.ID))(t)
	e.resignAsO(ruled)
	e.resignAsO(e.liveGames(1)...)
	wait.Until(t, "round 1 to end", func() bool { return e.state().NextRound == 2 })
	must.Do(e.organizer.PauseEntrant(ctx, e.id, ruled.X.ID, true))(t)
	must.Do(e.organizer.StartTournament(ctx, e.id, 2))(t)
	b.expectText(ruled.X.Name+" paused", removed.Name+" removed", "Tiebreak (TB): Buchholz")
	b.expectRowsAddUp(e.state().Standings)
	b.screenshot("tables-running")
	for range 2 {
		e.resignAsO(e.liveGames(1)...)
	}
	wait.Until(t, "the tournament to end", func() bool { return e.state().Over() })
	b.expectRowsAddUp(e.state().Standings)
	b.expectCell("B", "2 points in round 1: bye")
	b.expectCell("M", "0 points in round 2: missed round")
	b.expectCell("+F", "1 game forfeited by the opponent")
	b.expectCell("−F", "1 game forfeited")

	// The stream is closed by now. With the polling blocked too, only the ruling's response can update the page.
	b.eval(`void (window.fetch = ((original) => (url, options) =>
		String(url).endsWith("/GetTournament") ? Promise.reject(new TypeError()) : original(url, options))(fetch))`)
	rule := func(choice, cell string) {
		t.Helper()
		b.click(cell+" from 2 games against "+ruled.O.Name, "Change result", choice)
		b.screenshot("ruling")
		b.click("Save")
	}
	rule("Draw", "1 point")
	b.expectText("The organizer ruled that this game is a draw.", "* includes a ruling")
	b.screenshot("pairing")
	b.click("Close")
	b.expectCell("*", "1 game decided by the organizer's ruling")
	b.expectRowsAddUp(e.state().Standings)

	phone := newBrowser(t, s.page()+e.id)
	phone.emulatePhone(360, 900)
	phone.expectRowsAddUp(e.state().Standings)
	phone.expectNoText("Scroll for more")
	phone.screenshot("tables-phone")
	phone.tap("0.5 points from 2 games against " + ruled.O.Name)
	phone.expectText("The organizer ruled that this game is a draw.")
	phone.expectNoText("Change result")

	rule("Void the game", "0.5 points")
	b.expectText("The organizer voided this game")
	b.expectCell("*V", "1 game voided or canceled")
	b.expectRowsAddUp(e.state().Standings)
	b.click("Change result", ruled.O.Name+" (O) wins", "Save")
	b.expectText("The organizer ruled that "+ruled.O.Name+" (O) won.", "As played: "+ruled.X.Name+" (X) won")
	b.expectRowsAddUp(e.state().Standings)
	b.click("Change result", "Remove the ruling", "Save")
	b.expectNoText("The organizer ruled")
	b.expectNoText("* includes a ruling")
	b.expectRowsAddUp(e.state().Standings)
}

func TestLargeCrossTableLoadsOnlyVisibleRows(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	settings := client.TournamentSettings{GamesPerPairing: 1, ManualRounds: true}
	e := startScripted(t, s, settings, numberedNames(80)...)
	e.resignAsO(e.liveGames(40)[:15]...)
	wait.Until(t, "the results", func() bool { return e.state().FinishedGameCount == 15 })
	b := newBrowser(t, s.page()+e.id)
	b.expectRowsAddUp(e.state().Standings[:10])
	b.eval(`document.querySelector("[aria-label=Cross-table] select").focus()`)
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.expectRowsAddUp(e.state().Standings[10:20])
}

func TestStandingsFitProjectorAndPhone(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	e := startScripted(t, s, client.TournamentSettings{Format: client.Swiss, LateEntry: true}, numberedNames(60)...)
	b := newBrowser(t, "about:blank").playAs(s, e.organizer).open(s.page() + e.id)
	b.expectText("Showing 8 of 30 games")
	// count returns the number of elements for which a condition on their box and on the element e is true.
	count := func(selector, condition string) string {
		return b.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => {
			const box = e.getBoundingClientRect();
			return box.width > 0 && box.left >= 0 && box.right <= innerWidth && %s;
		}).length`, selector, condition))
	}
	for _, size := range [][2]int64{{1920, 1080}, {1280, 720}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.screenshot(fmt.Sprint("projector-", size[0]))
		rows := count(".standings tbody tr", "box.bottom <= innerHeight")
		must.Equal(t, fmt.Sprint("the number of rows in a window of ", size), rows, "60")
		overflowing := count(".slots button", "e.scrollWidth > e.clientWidth")
		must.Equal(t, fmt.Sprint("the number of overflowing buttons in a window of ", size), overflowing, "0")
		names := count(".standings tbody bdi", "e.scrollWidth <= e.clientWidth")
		must.Equal(t, fmt.Sprint("the number of complete names in a window of ", size), names, "60")
	}

	b.emulatePhone(360, 740)
	b.find("playing")
	b.screenshot("standings-phone")
	must.Equal(t, "the page's width", b.eval("document.documentElement.scrollWidth"), "360")
	must.Equal(t, "the number of visible tiebreaks", count(".standings td.tiebreak", "true"), "60")
	readable := count(".standings tbody .name", "box.width >= 100 && e.scrollWidth <= e.clientWidth")
	must.Equal(t, "the number of readable names", readable, "60")
}

func TestBackFromGameRestoresTournamentScrollPosition(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	e := startScripted(t, s, client.TournamentSettings{Concurrency: 4}, numberedNames(12)...)
	b := newBrowser(t, s.page()+e.id)
	b.emulatePhone(360, 640)
	b.expectCell("…", "in progress")
	b.expectText("Scroll for more")
	const position = `scrollY + " " + document.querySelector(".cross")?.scrollLeft`
	b.eval(`[...document.querySelectorAll(".cross button")].at(-1).ariaLabel = "The last cell"`)
	b.eval(`document.querySelector(".cross").scrollLeft = 60`)
	b.tap("The last cell")
	b.expectText(" to move")
	before := b.eval(position)
	if slices.Contains(strings.Fields(before), "0") {
		t.Fatalf("got the scroll position %s, want the page and the table to be scrolled", before)
	}
	b.tap("Alex Student")
	b.await("the game's page", func() bool { return b.gameID() != e.id })
	b.expectNoText("Cross-table")
	b.eval("history.back()")
	b.expectText("Cross-table", " to move", "Showing 8 of at least")
	b.expectCell("…", "in progress")
	b.await("the scroll position "+before, func() bool { return b.eval(position) == before })
}
