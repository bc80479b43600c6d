//go:build linux

package e2e

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// Seven people play a club night with the documented commands. One arrives late, one sits out a round, a result is
// corrected, and the organizer finishes early.
func TestClubNightIncidentsInDocs(t *testing.T) {
	t.Parallel()
	s, club := newServer(t), commandsUnder(t, "A club", 4)
	pauses, rulings := commandsUnder(t, "Someone sits out", 2), commandsUnder(t, "A result is wrong", 2)
	organizer := s.user()
	created := organizer.shell(club[0]).wait(0)
	wantIn(t, created, "Club night: Swiss, 1 game per pairing")
	link := submatch(t, tournamentLink, created)
	run := func(command string) string { return organizer.shell(command, "LINK", link).wait(0) }
	for _, name := range []string{"ada", "bo", "cy", "di", "ed", "flo"} {
		playFirstCells(t, s.player(name), link)
	}
	standings := organizer.shell(club[3], "LINK", link)
	standings.expect("Late entry is allowed.")
	run(club[2])
	standings.expect("Round 1 is over: 3 of 9 games played. Waiting for the organizer to start round 2.")

	late := s.user().start("bot", "--tournament", link, "--name", "gus", "--computer", "easy")
	late.expect("you will be paired from the next round. The rounds that you missed score 0.")
	game := submatch(t, `(?m)^(\S+) +1 `, run(rulings[0]))
	wantIn(t, run(strings.Replace(rulings[1], "GAME", game, 1)), "It is now a draw, by ruling.")
	wantIn(t, run(pauses[0]), "ada is paused.", "each round that they miss scores 0")
	run(club[2])
	standings.expect("Round 2 is over: 6 of")
	wantIn(t, run(pauses[1]), "They will be paired from the next round.")

	run(commandsUnder(t, "You run out of time", 1)[0])
	final := standings.wait(0)
	wantIn(t, final, "Finished early after 6 games: the organizer ended it.")
	if !regexp.MustCompile(`(?m) ada +0\.5 +0-1-0 .* ruling$`).MatchString(final) {
		t.Errorf("got these standings, want ada to have only a draw by ruling:\n%s", final)
	}
	wantIn(t, late.wait(0), " of 7, with a score of ")
}

func TestLeaveFinishAndCancelAskOnTerminal(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	user, bo, ctx := s.user(), s.player("bo"), wait.Context(t)
	created := user.run(0, "tournament", "new", "--format", "swiss", "--move-timeout", "1h")
	link := submatch(t, tournamentLink, created)
	id := path.Base(link)
	must.Do(bo.JoinTournament(ctx, id, ""))(t)
	p := newPane(user)
	enter := func(command string) {
		p.press("clear; tictactoe tournament "+command+" "+link+"; echo status $?", "Enter")
	}

	user.run(0, "tournament", "join", link, "--json", "--name", "ada")
	enter("leave --name ada")
	p.expectText("You can join again")
	user.run(0, "tournament", "join", link, "--json", "--name", "ada")
	user.run(0, "tournament", "start", link)
	snapshot := func() client.Tournament { return must.Do(bo.Tournament(ctx, id))(t) }
	wait.Until(t, "the game to start", func() bool { return snapshot().Standings[0].GameID != "" })

	for _, c := range []struct{ command, warning, suggestion, question string }{
		{"leave --name ada", "in progress will count as a loss", "tournament pause", "Leave the tournament?"},
		{"leave --player bo", "They will forfeit any games left", "tournament pause", "Remove bo?"},
		{"cancel", "will be canceled and will not count", "tournament finish", "Cancel the tournament?"},
		{"finish", "No more games will start.", "will not be scored", "Finish the tournament early?"},
	} {
		enter(c.command)
		p.expectText(c.question + " [y/N]")
		wantIn(t, p.do("capture-pane", "-p"), c.warning, c.suggestion)
		p.press("n", "Enter")
		p.expectText("status 1")
	}
	declined := snapshot()
	must.Equal(t, "the status", declined.Status, client.TournamentRunning)
	must.Equal(t, "the early finish", declined.EarlyFinish, 0)
	must.Equal(t, "whether anyone has left", declined.Standings[0].Withdrawn || declined.Standings[1].Withdrawn, false)

	enter("leave --name ada")
	p.expectText("Leave the tournament? [y/N]")
	p.press("y", "Enter")
	p.expectText("You have left the tournament.")
}
