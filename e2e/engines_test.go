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

func quirkyEngine() string { return filepath.Join(root, "e2e/testdata/engine.sh") }

// playAlongTheTop plays all of a player's games, at cells that make no line.
func playAlongTheTop(t *testing.T, c *client.Client) {
	must.NoError(t, c.Play(wait.Context(t), func(_ context.Context, game client.Game) (engine.Cell, error) {
		return engine.Cell{Col: game.MoveCount / 2 * 2}, nil
	}, client.PlayOptions{UntilIdle: true}))
}

// runningEngines counts the processes of the quirky engines that an account has run, and those that still do.
func (a *account) runningEngines() (started, running int) {
	pids, _ := os.ReadFile(filepath.Join(a.home, "pids"))
	for pid := range strings.FieldsSeq(string(pids)) {
		started++
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			running++
		}
	}
	return started, running
}

func (a *account) awaitNoEngine() {
	a.Helper()
	wait.Until(a.T, "the engines to go", func() bool {
		_, running := a.runningEngines()
		return running == 0
	})
}

func TestEnginesWithQuirks(t *testing.T) {
	t.Parallel()
	const won, lost = "You (O) won with the line from o1 to o5.", "ada (X) won: O's program failed."
	for quirk, want := range map[string][]string{
		"chatty":           {won},
		"suggests":         {won},
		"crashes-once":     {"the engine is started again, as it crashed (exit status 3)", won},
		"crashes":          {`the engine loses, as it crashed (exit status 3, after saying "out of memory")`, lost},
		"hangs":            {"the engine loses, as it did not answer in time", lost},
		"refuses-position": {`the engine loses, as it refused the position, saying "ERROR no network for this size"`, lost},
		"misspells":        {`it said "h8", which is neither OK nor a move such as 7,7`, lost},
		"cheats":           {"the engine loses, as it played 0,14 (o1), which is taken", lost},
	} {
		t.Run(quirk, func(t *testing.T) {
			moveTime := "1m"
			if quirk == "hangs" || quirk == "refuses-position" || quirk == "misspells" {
				testenv.Long(t) // These engines never move, so the bridge waits until their time is up.
				moveTime = "7s"
			}
			t.Parallel()
			s := newServer(t)
			ada, a := s.player("ada"), newAccount(t)
			id := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID
			bridge := a.start("bot", "--game", s.addr+"/"+id, "--move-time", moveTime, "--", quirkyEngine(), quirk)
			playAlongTheTop(t, ada)
			wantIn(t, bridge.wait(0), want...)
			a.awaitNoEngine()
		})
	}
}

func TestWhatAnEngineIsTold(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, a := s.player("ada"), s.user()
	rules := gomoku
	rules.Clock, rules.Strict = client.Clock{Initial: time.Hour}, true
	opening := []engine.Cell{{Row: 3, Col: 9}, {Row: 2, Col: 8}}
	id := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: rules, Opening: opening}))(t).Game.ID
	bridge := a.start("bot", "--game", id, "--trace", quirkyEngine(), "cheats")
	playAlongTheTop(t, ada)
	out := bridge.wait(0)
	wantIn(t, out, "against engine (O)", "O made the illegal move o1")
	var sent []string
	for _, line := range regexp.MustCompile(`> (.*)`).FindAllStringSubmatch(out, -1) {
		sent = append(sent, line[1])
	}
	const limits = `INFO timeout_turn 35\d{5}\|INFO timeout_match 3600000\|INFO time_left `
	want := `^START 15\|INFO rule 0\|` + limits + `3600000\|BOARD\|9,3,2\|8,2,1\|2,0,2\|DONE\|` + limits + `35\d{5}\|TURN 4,0\|END$`
	if !regexp.MustCompile(want).MatchString(strings.Join(sent, "|")) {
		t.Errorf("it was told %s", strings.Join(sent, "|"))
	}

	classic := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
	wantIn(t, a.run(1, "bot", "--game", classic, quirkyEngine()), "only five in a row, not 3")
	open := must.Do(ada.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID
	wantIn(t, a.run(1, "bot", "--game", open, quirkyEngine(), "refuses-board"),
		`the engine cannot start: it refused a board of 15x15, saying "ERROR unsupported size"`)
	must.Equal(t, "the seat is still open", must.Do(ada.Game(wait.Context(t), open))(t).Waiting(), true)
	wantIn(t, a.run(1, "bot", "--match", "./no-such-engine"), "cannot run the engine", "no such file")
}

func TestABridgePlaysMoreGamesThanItHasProcesses(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	ada, owner, a := s.player("ada"), s.player("owner"), s.user()
	for _, rules := range []client.Rules{{}, gomoku, gomoku, gomoku, gomoku} {
		must.Do(ada.JoinGame(wait.Context(t), must.Do(owner.CreateGame(wait.Context(t), client.GameOptions{Rules: rules}))(t).Game.ID))(t)
	}
	bridge := a.start("bot", "--token", owner.Token(), "--concurrency", "2", quirkyEngine(), "plain")
	must.NoError(t, ada.Play(wait.Context(t), func(_ context.Context, game client.Game) (engine.Cell, error) {
		if _, running := a.runningEngines(); running > 2 {
			t.Errorf("%d engines are running", running)
		}
		return engine.Cell{Col: game.MoveCount / 2 * 2}, nil
	}, client.PlayOptions{UntilIdle: true}))
	bridge.expect(`(?s)(You \(X\) won.*){4}`)
	wantIn(t, bridge.text(), "the engine loses, as a Gomocup engine plays only five in a row, not 3")
	bridge.signal(os.Interrupt)
	bridge.wait(0)
	a.awaitNoEngine()
}

func TestNoEngineOutlivesItsBridge(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	owner := s.player("owner")
	must.Do(s.player("ada").JoinGame(wait.Context(t), must.Do(owner.CreateGame(wait.Context(t), client.GameOptions{Rules: gomoku}))(t).Game.ID))(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
		a := s.user()
		bridge := a.start("bot", "--token", owner.Token(), "--move-time", "1h", "--concurrency", "1",
			quirkyEngine(), "hangs")
		wait.Until(t, "the engine and its child", func() bool {
			_, running := a.runningEngines()
			return running == 2
		})
		bridge.signal(signal)
		if out := bridge.wait(0); strings.Contains(out, "loses") {
			t.Errorf("being stopped lost the game:\n%s", out)
		}
		a.awaitNoEngine()
	}
	a := s.user()
	bridge := a.start("bot", "--token", owner.Token(), "--trace", "--", "sh", "-c", "echo $$ >pids; echo OK; exec sleep 1000")
	bridge.expect("< OK")
	bridge.kill()
	a.awaitNoEngine()
}

func TestBotDrivesBrainThroughItsOwnDeathAndTheServers(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	brain := filepath.Join(a.home, "pbrain-ours")
	must.NoError(t, os.Symlink(binary, brain))
	// The computer stops after a fixed number of positions, so it takes little of this time.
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
