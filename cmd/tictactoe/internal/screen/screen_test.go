package screen

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/record"
)

// A user drives a model as Bubble Tea would. After each action, it waits until the model is idle.
type user struct {
	*testing.T
	model tea.Model
	inbox chan tea.Msg
	quit  bool
}

func offline(t *testing.T, rules engine.Rules, test func(*user)) {
	size := cmp.Or(rules.Size, 3)
	from := record.Game{Rules: match.Rules{Size: size, WinLength: cmp.Or(rules.WinLength, size)}}
	offlineFrom(t, Terminal{}, from, 0, test)
}

func offlineFrom(t *testing.T, terminal Terminal, from record.Game, level bot.Level, test func(*user)) {
	synctest.Test(t, func(t *testing.T) {
		from.X, from.O = play.Players(level, engine.X)
		game, err := play.NewOffline(from)
		if err != nil {
			t.Fatal(err)
		}
		options := play.Options{OpenCommand: func(file string, _ bool) string { return file }}
		u := &user{T: t, model: newPlayScreen(t.Context(), terminal, game, options), inbox: make(chan tea.Msg, 99)}
		defer time.Sleep(time.Second) // Let the last tick fire before the test ends.
		u.run(u.model.Init())
		test(u)
	})
}

// wait advances the fake clock by d and processes the resulting messages.
func (u *user) wait(d time.Duration) {
	time.Sleep(d)
	u.run(nil)
}

func (u *user) run(cmd tea.Cmd) {
	if cmd != nil {
		go func() { u.inbox <- cmd() }()
	}
	for synctest.Wait(); len(u.inbox) > 0; {
		u.send(<-u.inbox)
	}
}

func (u *user) send(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			u.run(cmd)
		}
	}
	_, quit := msg.(tea.QuitMsg)
	u.quit = u.quit || quit
	_, cmd := u.model.Update(msg)
	u.run(cmd)
}

// press sends a key press for each character: ⏎ is Enter, ⎋ is Escape, ® is Ctrl-R, and arrows are the arrow keys.
func (u *user) press(keys string) {
	named := map[rune]tea.KeyPressMsg{
		'⏎': {Code: tea.KeyEnter}, '⎋': {Code: tea.KeyEscape}, '®': {Code: 'r', Mod: tea.ModCtrl},
		'↑': {Code: tea.KeyUp}, '↓': {Code: tea.KeyDown}, '←': {Code: tea.KeyLeft}, '→': {Code: tea.KeyRight},
	}
	for _, c := range keys {
		key, ok := named[c]
		if !ok {
			key = tea.KeyPressMsg{Code: c, Text: string(c)}
		}
		u.send(key)
	}
}

func (u *user) screen() string { return ansi.Strip(u.model.View().Content) }

func (u *user) sees(parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(u.screen(), part) {
			u.Fatalf("screen does not contain %q:\n%s", part, u.screen())
		}
	}
}

// find returns the screen coordinates at which text begins.
func (u *user) find(text string) (x, y int) {
	u.Helper()
	u.sees(text)
	before, _, _ := strings.Cut(u.screen(), text)
	lines := strings.Split(before, "\n")
	return ansi.StringWidth(lines[len(lines)-1]), len(lines) - 1
}

func TestGameAndRematch(t *testing.T) {
	offline(t, engine.Rules{}, func(u *user) {
		u.press("⏎⏎")
		u.sees("b2 is already taken by X.", "▸ O Player 2")
		u.press("↑↑←⏎" + "A 2⏎" + "9⏎")
		u.sees(`"9" is not a cell`)
		u.press("c3⏎")
		u.press("2 2⏎")
		u.sees("such as b2", "from 0 or from 1")
		x, y := u.find("[(O)]")
		u.send(tea.MouseClickMsg{X: x - 6, Y: y, Button: tea.MouseLeft})
		u.sees("Player 1 (X) won with the line from a2 to c2.", "*X*", "score 1-0", "r rematch")

		u.press("r")
		u.sees("▸ X Player 2", "score 0-1")
		u.press("rn")
		u.sees("to move")
		u.press("resign⏎")
		u.sees("Resign this game?")
		u.press("y")
		u.sees("X resigned", "score 0-2")
		u.press("q")
		if !u.quit {
			u.Error("q did not quit")
		}
	})
}

func TestCommandLettersNameRowsOnLargeBoard(t *testing.T) {
	offline(t, engine.Rules{Size: 19, WinLength: 5}, func(u *user) {
		u.press("q1⏎r19⏎s⎋®")
		u.sees(" q  X ", " . [O]", "Resign this game?", " a  . ", " s  . ")
		u.press("⎋")
		if u.quit {
			u.Error("Escape quit the program, want it to dismiss the question")
		}
	})
}

func TestEveryBoardFitsEveryWindow(t *testing.T) {
	for _, size := range []int{1, 3, 9, 15, 19, 64, engine.MaxSize} {
		offline(t, engine.Rules{Size: size}, func(u *user) {
			last := engine.Cell{Row: size - 1, Col: size - 1}
			windows := []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 30, Height: 8}, {Width: 200, Height: 70}}
			for _, window := range windows {
				u.send(window)
				for _, cell := range []engine.Cell{last, {}} {
					u.press(cell.String())
					x, y := u.find("[")
					lines := strings.Split(u.screen(), "\n")
					got, _ := u.model.(*playScreen).cellAt(client.Rules{Size: size}, tea.Mouse{X: x, Y: y})
					if got != cell || len(lines) > window.Height {
						u.Fatalf("got cursor on %v and %d lines, want cursor on %v and at most %d lines:\n%s",
							got, len(lines), cell, window.Height, u.screen())
					}
					for _, line := range lines {
						if ansi.StringWidth(line) > window.Width {
							u.Fatalf("screen is too wide for window %v:\n%s", window, u.screen())
						}
					}
					u.press("⎋")
				}
			}
		})
	}
}

func TestOnlineGameView(t *testing.T) { synctest.Test(t, testOnlineGameView) }

func testOnlineGameView(t *testing.T) {
	now := time.Now()
	game := client.Game{
		Version: 2, Rules: client.Rules{Size: 3, WinLength: 3}, Turn: engine.O, Deadline: now.Add(65 * time.Second),
		X: client.Player{ID: "1", Name: "\x1b]0;x\a\u009b2J\u202e\n"},
		O: client.Player{ID: "2", Name: strings.Repeat("名", 32)},
	}
	options := play.Options{Connection: &play.Connection{Client: &client.Client{}}}
	m := newPlayScreen(t.Context(), Terminal{NoColor: true}, nil, options)
	m.show(play.PositionFor(game, engine.X))
	u := &user{T: t, model: m}
	u.sees("1:05 left", "· connected", "名名..")
	m.Update(connectionMsg{errors.New("gone")})
	u.sees("· reconnecting")

	// The only escape sequences allowed are bold, faint, reverse and reset. With NoColor, colors are not allowed.
	bare := regexp.MustCompile(`\x1b\[([127](;[127])*)?m|\n`).ReplaceAllString(m.View().Content, "")
	if strings.ContainsFunc(bare, names.Unsafe) {
		t.Errorf("got an unexpected control sequence in %q", bare)
	}
}

func replayOf(t *testing.T, file string) *user {
	games, err := record.Read(strings.NewReader(file), record.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	games[0].X, games[0].O = play.Players(0, engine.X)
	game, err := play.NewReplay(t.Context(), games[0])
	if err != nil {
		t.Fatal(err)
	}
	return &user{T: t, model: newReplay(t.Context(), Terminal{}, game), inbox: make(chan tea.Msg, 1)}
}

func TestReplayStepsForwardAndBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := replayOf(t, `{"size":3,"moves":[[1,1],[0,1],[0,0],[2,2],[1,0],[2,0],[1,2]]}`)
		u.press("←→→→←")
		u.sees("move 2 of 7", "(O)", "Move 2, O at a2, was the losing move: a1 would have held the draw.")
	})
}

func TestAnalyzedGameOpensAtLosingMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := replayOf(t, `{"size":3,"moves":[[1,1],[0,1],[0,0],[2,2],[1,0],[2,0],[1,2]]}`)
		game := u.model.(*replay).game
		if err := game.Analyze(t.Context(), bot.Analyzer{}, func(int, int) {}); err != nil {
			t.Fatal(err)
		}
		u.model = newReplay(t.Context(), Terminal{}, game)
		u.sees("move 2 of 7", "▅▅[█]█████ X wins", "was the losing move", "f forced win")
		u.press("f→→→→")
		u.sees("the forced win after move 2", "(X) won")
		u.press("⎋")
		u.sees("move 2 of 7", "X wins")
	})
}

func TestLettersAreNotCommandsWhileTyping(t *testing.T) {
	for _, word := range []string{"try", "draw", "retry", "ready", "rey", "equity", "query", "hurry up"} {
		offline(t, engine.Rules{Size: 15, WinLength: 5}, func(u *user) {
			u.press("h8⏎" + word)
			u.sees("Cell: "+word+"_", "Player 2 (O) to move")
			u.press("⎋®y" + "tournament")
			u.sees("Typed: tournament_", "O resigned")
			if u.quit {
				u.Errorf("typing %q quit the program", word)
			}
		})
	}
}

func TestQuittingUnsavedGameNeedsConfirmation(t *testing.T) {
	for keys, quits := range map[string]bool{
		"a⎋⎋": false, "⎋⎋⎋": false, "qn": false, "quit⏎": false,
		"⎋y": true, "qy": true, "quit⏎y": true,
	} {
		offline(t, engine.Rules{}, func(u *user) {
			u.press("⏎" + keys)
			if u.quit != quits {
				u.Errorf("after %q: got quit = %t, want %t", keys, u.quit, quits)
			}
		})
	}
}

func TestConfirmingCancelDoesNotResignStartedGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := client.Game{Version: 1, Rules: client.Rules{Size: 3}, X: client.Player{ID: "1", Name: "ada"}}
		m := newPlayScreen(t.Context(), Terminal{}, nil, play.Options{}) // The game is nil, so resigning would panic.
		m.show(play.PositionFor(game, engine.X))
		u := &user{T: t, model: m}
		u.press("r")
		u.sees("Cancel this game?")
		game.Version, game.Turn, game.O = 2, engine.X, client.Player{ID: "2", Name: "bo"}
		m.show(play.PositionFor(game, engine.X))
		u.press("y")
		u.sees("Your move")
	})
}

func TestBellRingsOnlyAfterLongWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newPlayScreen(t.Context(), Terminal{}, nil, play.Options{Bell: play.NewBell()})
		game := client.Game{Rules: client.Rules{Size: 3}, X: client.Player{ID: "1"}}
		var rang []int
		for _, seconds := range []time.Duration{1, 60, 9, 60, 10, 1} {
			time.Sleep(seconds * time.Second)
			game.Version++
			game.Turn = engine.O - engine.Mark(game.Version%2)
			if m.show(play.PositionFor(game, engine.X)) != nil {
				rang = append(rang, game.Version)
			}
		}
		if !slices.Equal(rang, []int{5}) {
			t.Errorf("got the bell at versions %v, want [5]", rang)
		}
	})
}

func TestKeyHintsFitSmallWindow(t *testing.T) {
	offline(t, engine.Rules{}, func(u *user) {
		u.send(tea.WindowSizeMsg{Width: 30, Height: 12})
		u.sees("q quit · r resign · type b2")
	})
}
