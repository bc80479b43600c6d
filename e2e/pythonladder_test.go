//go:build linux

package e2e

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	computer "github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// startPythonLadder starts a ladder whose only entrant is the computer, and returns its organizer and its ID.
func startPythonLadder(t *testing.T, s *server, rules client.Rules) (*client.Client, string) {
	teacher, ctx := s.player("teacher"), wait.Context(t)
	settings := client.TournamentSettings{
		Format: client.Ladder, Rules: rules, Computers: []computer.Level{computer.Easy},
	}
	id := must.Do(teacher.CreateTournament(ctx, "AI", settings, nil))(t).ID
	must.Do(teacher.StartTournament(ctx, id, 1))(t)
	return teacher, id
}

func TestPythonBotPausesAndResumesInLadder(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	teacher, id := startPythonLadder(t, s, client.Rules{Size: 1, MoveTimeout: time.Hour})
	a, link, ctx := s.user(), "http://"+s.http+"/"+id, wait.Context(t)

	// On this board, X wins with the first move, so the bot thinks only when it is X.
	bot := a.startPythonBot(waitForInput, link, "--name", "Ada")
	bot.expect("Entered AI as Ada: " + link)
	bot.expect("thinking")
	bot.signal(os.Interrupt)
	bot.expect("Finishing 1 current game")
	bot.send("")
	wantIn(t, bot.wait(0), "Won as X against Computer (easy)", "(provisional), rank ", " of 2\n")
	standings := must.Do(teacher.Tournament(ctx, id))(t).Standings
	ada := standings[slices.IndexFunc(standings, func(s client.Standing) bool { return s.Player.Name == "Ada" })]
	must.Equal(t, "whether Ada is paused", ada.Paused, true)

	// A test against the computer must not take the turns of the copy that plays in the ladder, or give it any.
	bot = a.startPythonBot(playFirstCell, link, "--name", "Ada")
	bot.expect(`Rating \d+.*, rank \d of 2`)
	practice := a.startPythonBot("return None", "--computer", "easy", "--size", "1", "--name", "Ada")
	wantIn(t, practice.wait(0), "0 of 1")
	must.Do(teacher.FinishTournament(ctx, id))(t)
	out := bot.wait(0)
	wantIn(t, out, "done: there are no more games to play")
	wantNotIn(t, out, "program failed")
}

func TestPythonBotExplainsWaitsInLadder(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	teacher, withComputer := startPythonLadder(t, s, client.Rules{Size: 1, MoveTimeout: time.Hour})
	settings := client.TournamentSettings{Format: client.Ladder}
	empty := must.Do(teacher.CreateTournament(ctx, "empty", settings, nil))(t).ID
	must.Do(teacher.StartTournament(ctx, empty, 1))(t)

	paired := s.user().startPythonBot(playFirstCell, withComputer)
	alone := s.user().startPythonBot(playFirstCell, empty)
	paired.expect(`Waiting for a game\. .* pairs each entrant about once every minute\.`)
	alone.expect(`Waiting for a game\. No opponent is connected\.`)
}

func TestSecondCopyOfPythonBotWaitsForFirst(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	teacher, id := startPythonLadder(t, s, client.Rules{Size: 1, MoveTimeout: time.Hour})
	a := s.user()
	first := a.startPythonBot(waitForInput, id)
	first.expect("thinking")
	startCopy := func() *process {
		bot := a.startPythonBot(waitForInput, id)
		bot.expect("Another copy of this bot is running")
		return bot
	}

	canceled := startCopy()
	canceled.signal(os.Interrupt)
	wantNotIn(t, canceled.wait(0), "Entered", "thinking", "Traceback")
	for _, standing := range must.Do(teacher.Tournament(wait.Context(t), id))(t).Standings {
		must.Equal(t, "whether an entrant is paused", standing.Paused, false)
	}

	second := startCopy()
	first.signal(os.Interrupt)
	first.expect("Finishing 1 current game")
	wantNotIn(t, second.text(), "Entered")
	first.send("")
	first.wait(0)
	second.expect("thinking") // It has resumed the entrant, which the first copy paused.

	third := startCopy()
	second.kill()
	third.expect("thinking")
}

func TestPythonBotTellsWrongCodesFromMissingOnes(t *testing.T) {
	t.Parallel()
	private := newServer(t, "--signup-code", "open-sesame").user()
	wantIn(t, private.startPythonBot(playFirstCell).wait(1), "with --signup-code")
	wantIn(t, private.startPythonBot(playFirstCell, "--signup-code", "guess").wait(1), "the signup code is incorrect")

	s := newServer(t)
	settings := client.TournamentSettings{Format: client.Ladder}
	ladder := must.Do(s.player("teacher").CreateTournament(wait.Context(t), "AI", settings, []string{"Ada", "Bo"}))(t)
	a, link, code := s.user(), "http://"+s.http+"/"+ladder.ID, ladder.Roster[0].EntryCode
	wantIn(t, a.startPythonBot(playFirstCell, link).wait(1), "Pass your entry code with --code")
	wantIn(t, a.startPythonBot(playFirstCell, link, code).wait(2), "write --code before it")
	wrong := a.startPythonBot(playFirstCell, link, "--code", "guess").wait(1)
	wantIn(t, wrong, "the entry code is not valid")
	wantNotIn(t, wrong, "Pass your entry code")
	a.startPythonBot(playFirstCell, link, "--code", link+"#code="+code).expect("Entered AI as Ada")
}
