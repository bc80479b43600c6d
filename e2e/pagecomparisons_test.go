package e2e

import (
	"strconv"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// resignAs makes an entrant lose their next games. Only one game may be in progress at a time.
func (e *scriptedTournament) resignAs(name string, count int) {
	for range count {
		game := e.liveGames(1)[0]
		loser := game.X
		if game.O.Name == name {
			loser = game.O
		}
		must.Do(e.players[loser.ID].Resign(wait.Context(e.T), game.ID))(e.T)
		wait.Until(e.T, "the game to be scored", func() bool {
			s, _ := e.state().Standing(loser.ID)
			return s.GameID != game.ID
		})
	}
}

// readChart is a script that says where the LLR is drawn, and how many points its line has.
const readChart = `(() => {
	const box = (selector) => document.querySelector(".llr-chart " + selector).getBoundingClientRect();
	const dot = box("circle"), y = dot.y + dot.height / 2;
	const place = dot.top < box("svg").top ? "outside" : y < box(".h1 line").y ? "above H1" :
		y < box(".zero line").y ? "above zero" : "not above zero";
	return place + ", " + document.querySelector(".llr-chart polyline").points.length + " points";
})()`

const pageOverflows = "document.documentElement.scrollWidth > document.documentElement.clientWidth"

func TestPageChartsAnSPRTUntilItDecides(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	e := startScripted(t, s, client.TournamentSettings{SPRT: &client.SPRT{Elo1: 200}}, "new", "old")
	phone := newBrowser(t, s.page()+e.id)
	phone.emulatePhone(360, 900)
	phone.expectText("at most 100,000 games", "0 games played", "No decision yet", "Accept H1", "Accept H0")
	const layout = `JSON.stringify(document.querySelector(".llr-chart").getBoundingClientRect())`
	before := phone.eval(layout)

	e.resignAs("old", 6)
	phone.expectText("6 games played", "6 won, 0 drawn, 0 lost")
	must.Equal(t, "the chart", phone.eval(readChart), "above zero, 4 points")
	must.Equal(t, "the progress bar", phone.eval(`document.querySelector("progress")`), "null")
	phone.screenshot("sprt-running")

	e.resignAs("old", 8)
	phone.expectText("Finished after 14 games: the SPRT accepted H1", "H1 accepted: new passed the test",
		"The true difference can still be less than +200.")
	phone.expectNoText("No decision")
	must.Equal(t, "the chart", phone.eval(readChart), "above H1, 8 points")
	llr := strconv.FormatFloat(e.state().Comparisons[0].LLR, 'f', 2, 64)
	wantIn(t, phone.eval(`document.querySelector(".llr-chart").ariaLabel`), "is "+llr+" after 7 pairs", "H1 at 2.94")
	must.Equal(t, "the chart's place", phone.eval(layout), before)
	must.Equal(t, "whether the page overflows", phone.eval(pageOverflows), "false")
	phone.screenshot("sprt-decided")
}

func TestPageComparesAGauntletsOpponents(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	e := startScripted(t, s, client.TournamentSettings{Format: client.Gauntlet}, "ada", "bo", "cy")
	phone := newBrowser(t, s.page()+e.id)
	phone.emulatePhone(360, 900)
	e.resignAs("bo", 2)
	e.resignAs("ada", 2)
	phone.expectText("Gauntlet · 2 games per pairing", "Finished after 4 games", "ada against each opponent")
	rowsOf := func(table string) string {
		return phone.eval(`[...document.querySelectorAll("` + table + ` tbody tr")]
			.map((row) => row.innerText.replace(/\s+/g, " ").trim()).join("; ")`)
	}
	must.Equal(t, "the standings", rowsOf(".standings"), "1 cy 2 100.0%; 2 ada 2 50.0%; 3 bo 0 0.0%")
	must.Equal(t, "the opponents", rowsOf(".opponents"), "bo 2–0–0 100.0% no estimate –; cy 0–0–2 0.0% no estimate –")
	phone.expectNoText("Tiebreak")
	must.Equal(t, "whether the page overflows", phone.eval(pageOverflows), "false")
	phone.screenshot("gauntlet")
	phone.tap("0 won, 0 drawn, 2 lost against cy")
	phone.expectText("ada and cy", "resigned")
}
