//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	computer "github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	playFirstCell = "return turn.board.legal_moves()[0]"
	// waitForInput lets a test decide when each move is made, by sending a line to the bot.
	waitForInput = "print('thinking', flush=True); input(); " + playFirstCell
)

// startPythonBot runs a bot whose function has the given one-line body, with the package of this checkout.
func (a *account) startPythonBot(body string, args ...string) *process {
	python := pythonWithPackage(a)
	a.write("mybot.py", "import time, alphabeta, tictactoe\ndef choose(turn):\n    "+body+"\ntictactoe.run(choose)\n")
	return a.startProgram(a.home, python, append([]string{"mybot.py"}, args...)...)
}

func TestPythonExceptionLosesOneGameOnly(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	out := s.user().startPythonBot("return (1, 2) if turn.side == 'X' else 1 / 0",
		"--computer", "easy", "--games", "2").wait(0)
	wantIn(t, out, "(1, 2) is already taken by X", "In code: tictactoe.Board(3, 3, 'freestyle', moves=[(1, 2), (",
		"Lost as X against Computer (easy) because my program failed: http://"+s.http+"/",
		`mybot.py", line 3, in choose`, "ZeroDivisionError",
		"Lost as O against Computer (easy) because my program failed", "0 of 2 (0 wins, 0 draws, 2 losses)")
}

func TestPythonScoreCountsGameThatEndsWhileDisconnected(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--http", "off")
	a, proxy, ada := s.user(), newTCPProxy(t, s.addr), s.player("ada")
	a.env = append(a.env, "TICTACTOE_TOKEN="+ada.Token())
	ctx := wait.Context(t)
	other := must.Do(ada.CreateGame(ctx, client.GameOptions{Mark: engine.O, Computer: computer.Easy}))(t)
	bot := a.startPythonBot("turn.side == 'X' and (print('in', turn.game_id, flush=True), time.sleep(1e6)); "+
		playFirstCell, proxy.Addr().String(), "--computer", "hard")
	id := bot.expect(`in (\S+)\n`)
	wait.Until(t, "the other game to end while the function is stuck", func() bool {
		return must.Do(ada.Game(ctx, other.Game.ID))(t).Status != client.StatusInProgress
	})
	proxy.blackhole()
	must.Do(ada.Resign(ctx, id))(t)
	proxy.cut()
	wantIn(t, bot.wait(0),
		fmt.Sprintf("Lost as X against Computer (hard) because I resigned: tictactoe replay %s/%s", proxy.Addr(), id),
		"Score against the computer (hard): 0 of 1 (0 wins, 0 draws, 1 loss)")
}

func TestPythonBotFinishesItsGameAfterCtrlC(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	bot := a.startPythonBot(waitForInput, "--computer", "easy", "--games", "5", "--size", "1")
	bot.expect("thinking")
	bot.signal(os.Interrupt)
	bot.expect("Press Ctrl-C again to stop at once.\nFinishing 1 current game.")
	bot.send("")
	wantIn(t, bot.wait(0), "1 of 1 (1 win")

	bot = a.startPythonBot("print('thinking', flush=True)\n    while True: pass", "--computer", "easy")
	bot.expect("thinking")
	bot.signal(os.Interrupt)
	bot.expect("Finishing 1 current game")
	bot.signal(os.Interrupt)
	wantNotIn(t, bot.wait(0), "Traceback")

	bot = a.startPythonBot(playFirstCell)
	bot.expect("waiting for an opponent")
	bot.signal(os.Interrupt)
	wantNotIn(t, bot.wait(0), "Traceback", "Finishing")
}

func TestPythonBotExplainsWhyItCannotPlay(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	fail := func(args ...string) string {
		out := a.startPythonBot(playFirstCell, args...).wait(1)
		wantNotIn(t, out, "Traceback")
		return out
	}
	unused := testenv.FreeAddr(t)
	wantIn(t, fail(unused), "cannot reach the server at "+unused, "Check that the server is running")
	wantIn(t, fail("ab12"), "has no game or tournament with the ID 'ab12'")

	created := must.Do(s.player("teacher").CreateTournament(wait.Context(t), "AI", client.TournamentSettings{}, nil))(t)
	link := "http://" + s.http + "/" + created.ID
	s.user().startPythonBot(playFirstCell, link).expect("Entered AI as Python bot: " + link + "\n.*has not started")
	wantIn(t, fail(link), "NAME_TAKEN", "--name", "the directory that has its .token file")

	file := filepath.Base(must.Do(filepath.Glob(filepath.Join(a.home, "Python+bot-127.0.0.1-*.token")))(t)[0])
	for content, problem := range map[string]string{"": "is empty", "\x00\xff": "is damaged", "ttt_A": "rejected"} {
		a.write(file, content)
		wantIn(t, fail(), file, problem, "delete it to sign up as a new player")
	}
}

// At this depth the bot scores about 95%. Even at 90%, it would miss this margin less than once in a million runs.
func TestPythonAlphaBetaBotBeatsMedium(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	bot := newServer(t).user().startPythonBot("return alphabeta.best_move(turn.board, 2)",
		strings.Fields("--computer medium --games 40 --size 9 --win 5 --move-timeout 600")...)
	score := submatch(t, `\(medium\): (\S+) of 40`, bot.waitUpTo(10*time.Minute, 0))
	if points := must.Do(strconv.ParseFloat(score, 64))(t); points < 24 {
		t.Errorf("got %v points in 40 games, want at least 24", points)
	}
}
