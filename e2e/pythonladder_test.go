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
