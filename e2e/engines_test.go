//go:build linux

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var gomoku = client.Rules{Size: 15, WinLength: 5}

func fakeEngine() string { return filepath.Join(root, "e2e/testdata/engine.sh") }

// playAlongTheTop plays all of a player's games. It marks every other cell of the top row, so it never makes a line.
func playAlongTheTop(t *testing.T, c *client.Client) {
	must.NoError(t, c.Play(wait.Context(t), func(_ context.Context, game client.Game) (engine.Cell, error) {
		return engine.Cell{Col: game.MoveCount / 2 * 2}, nil
	}, client.PlayOptions{UntilIdle: true}))
}

// isRunning reports whether a process exists and is not a zombie.
func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// runningEngines returns the number of processes of the account's fake engines that are still running.
func (a *account) runningEngines() (running int) {
	pids, _ := os.ReadFile(filepath.Join(a.home, "pids"))
	for pid := range strings.FieldsSeq(string(pids)) {
		if isRunning(pid) {
			running++
		}
	}
	return running
}

func (a *account) awaitNoEngine() {
	a.Helper()
	wait.Until(a.T, "the engines to exit", func() bool { return a.runningEngines() == 0 })
}

func TestEnginesWithQuirks(t *testing.T) {
	t.Parallel()
	const won, lost = "You (O) won with the line from o1 to o5.", "ada (X) won: O's program failed."
	const loses = "the engine loses the game: "
	for quirk, want := range map[string][]string{
		"chatty":           {won},
		"suggests":         {won},
		"crashes-once":     {"restarting the engine: it crashed (exit status 3)", won},
		"crashes":          {loses + `it crashed (exit status 3, after printing "out of memory")`, lost},
		"hangs":            {loses + "it did not answer in time", lost},
		"rejects-position": {loses + `it rejected the position with the reply "ERROR no network for this size"`, lost},
		"misspells":        {`it printed "h8", which is neither OK nor a move such as 7,7`, lost},
		"cheats":           {loses + "it played 0,14 (o1), which is already taken", lost},
	} {
		t.Run(quirk, func(t *testing.T) {
			moveTime := "1m"
			if quirk == "hangs" || quirk == "rejects-position" || quirk == "misspells" {
				testenv.Long(t) // These engines never move, so the bridge waits until their time is up.
				moveTime = "7s"
			}
			t.Parallel()
			s := newServer(t)
			ada, a := s.player("ada"), newAccount(t)
			id := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID
			bridge := a.start("bot", "--game", s.addr+"/"+id, "--move-time", moveTime, "--", fakeEngine(), quirk)
			playAlongTheTop(t, ada)
			wantIn(t, bridge.wait(0), want...)
			a.awaitNoEngine()
		})
	}
}

func TestCommandsSentToEngine(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, a := s.player("ada"), s.user()
	rules := gomoku
	rules.Clock, rules.Strict = client.Clock{Initial: time.Hour}, true
	opening := []engine.Cell{{Row: 3, Col: 9}, {Row: 2, Col: 8}}
	id := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: rules, Opening: opening}))(t).Game.ID
	bridge := a.start("bot", "--game", id, "--trace", fakeEngine(), "cheats", "introduces-itself")
	playAlongTheTop(t, ada)
	out := bridge.wait(0)
	wantIn(t, out, "against engine (O)", "O made the illegal move o1")
	var sent []string
	for _, line := range regexp.MustCompile(`> (.*)`).FindAllStringSubmatch(out, -1) {
		sent = append(sent, line[1])
	}
	const limits = `INFO timeout_turn 35\d{5}\|INFO timeout_match 3600000\|INFO time_left `
	want := `^START 15\|ABOUT\|INFO rule 0\|INFO max_memory 367001600\|ABOUT\|` +
		limits + `3600000\|BOARD\|9,3,2\|8,2,1\|2,0,2\|DONE\|` +
		limits + `35\d{5}\|TURN 4,0\|END$`
	if !regexp.MustCompile(want).MatchString(strings.Join(sent, "|")) {
		t.Errorf("the engine got %s, want a match for %s", strings.Join(sent, "|"), want)
	}

	classic := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
	wantIn(t, a.run(1, "bot", "--game", classic, fakeEngine()), "only five in a row, not 3")
	open := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID
	wantIn(t, a.run(1, "bot", "--game", open, fakeEngine(), "rejects-board"),
		`the engine cannot start: it rejected the board size 15x15 with the reply "ERROR unsupported size"`)
	must.Equal(t, "the seat is still open", must.Do(ada.Game(wait.Context(t), open))(t).Waiting(), true)
	wantIn(t, a.run(1, "bot", "--match", "./no-such-engine"), "cannot run the engine", "no such file")
}

func TestBridgePlaysMoreGamesThanItHasProcesses(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, owner, a := s.player("ada"), s.player("owner"), s.user()
	for _, rules := range []client.Rules{{}, gomoku, gomoku, gomoku, gomoku} {
		id := must.Do(owner.CreateGame(wait.Context(t), client.GameOptions{Rules: rules}))(t).Game.ID
		must.Do(ada.JoinGame(wait.Context(t), id))(t)
	}
	bridge := a.start("bot", "--token", owner.Token(), "--concurrency", "2", fakeEngine(), "plain")
	must.NoError(t, ada.Play(wait.Context(t), func(_ context.Context, game client.Game) (engine.Cell, error) {
		if running := a.runningEngines(); running > 2 {
			t.Errorf("got %d running engines, want at most 2", running)
		}
		return engine.Cell{Col: game.MoveCount / 2 * 2}, nil
	}, client.PlayOptions{UntilIdle: true}))
	bridge.expect(`(?s)(You \(X\) won.*){4}`)
	wantIn(t, bridge.text(), "the engine loses the game: a Gomocup engine plays only five in a row, not 3")
	bridge.signal(os.Interrupt)
	bridge.wait(0)
	a.awaitNoEngine()
}

func TestEnginesExitWithTheirBridge(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	owner := s.player("owner")
	id := must.Do(owner.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID
	must.Do(s.player("ada").JoinGame(wait.Context(t), id))(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		a := s.user()
		bridge := a.start("bot", "--token", owner.Token(), "--move-time", "1h", "--concurrency", "1",
			fakeEngine(), "hangs")
		wait.Until(t, "the engine and its child process to start", func() bool { return a.runningEngines() == 2 })
		if signal == syscall.SIGINT { // The first Ctrl-C waits for the game to end.
			bridge.signal(signal)
			bridge.expect("Finishing 1 current game")
		}
		bridge.signal(signal)
		wantNotIn(t, bridge.wait(0), "loses")
		a.awaitNoEngine()
	}
	a := s.user()
	bridge := a.start("bot", "--token", owner.Token(), "--trace", "--",
		"sh", "-c", "echo $$ >pids; echo OK; exec sleep 1000")
	bridge.expect("< OK")
	bridge.kill()
	a.awaitNoEngine()
}

func TestBotRunningBrainResumesAfterBotAndServerCrashes(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	brain := filepath.Join(a.home, "pbrain-ours")
	must.NoError(t, os.Symlink(binary, brain))
	// The computer stops searching after a fixed number of positions, so it uses little of this move time.
	command := []string{"bot", "--match", "--move-time", "1m", "--trace", "--", brain}
	first := a.start(command...)
	ada := s.player("ada")
	seat := must.Do(ada.FindMatch(wait.Context(t), gomoku))(t)
	must.Do(ada.Move(wait.Context(t), awaitTurn(t, ada, seat), engine.Cell{Col: 14}))(t)
	if game := awaitTurn(t, ada, seat); game.Over() {
		t.Fatalf("the game ended after one move: %v", game.Proto())
	}
	first.kill()
	second := a.start(command...)
	second.expect(`ours \(.\)`)
	s.crashAndRestart()
	must.NoError(t, ada.Play(wait.Context(t), func(_ context.Context, game client.Game) (engine.Cell, error) {
		return game.EmptyCells()[0], nil
	}, client.PlayOptions{UntilIdle: true}))
	wantIn(t, second.wait(0), fmt.Sprintf("You (%v) won with the line", seat.Mark.Opponent()))
}
