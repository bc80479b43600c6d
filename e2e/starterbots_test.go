package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// starterBotCommand builds the starter bot for a language, and returns the command that runs it.
func starterBotCommand(a *account, language string) []string {
	switch language {
	case "Go":
		program := filepath.Join(a.home, "bot")
		a.startProgram(root, "go", "build", "-o", program, "./examples/go").waitForBuild()
		return []string{program}
	case "Python":
		pythonWithGRPC(a.T)
		// Nothing listens at this proxy address, so the bot can connect only if it bypasses the proxy.
		a.env = append(a.env, "http_proxy=http://"+testenv.FreeAddr(a.T), "no_proxy=", "NO_PROXY=")
		return []string{filepath.Join(root, "examples/python/run.sh")}
	default:
		loader := filepath.Join(typeScriptPackages(a.T), "tsx/dist/loader.mjs")
		return []string{"node", "--import", loader, filepath.Join(root, "examples/typescript/bot.ts")}
	}
}

// typeScriptPackages returns the directory of the TypeScript starter's installed packages.
func typeScriptPackages(t *testing.T) string {
	dir := filepath.Join(root, "examples/typescript/node_modules")
	if _, err := os.Stat(dir); err != nil {
		testenv.Missing(t, "examples/typescript/node_modules")
	}
	return dir
}

// awaitTurn waits until it is the given seat's turn or the game is over, and returns the game.
func awaitTurn(t *testing.T, c *client.Client, seat client.Seat) (game client.Game) {
	ctx, cancel := context.WithCancel(wait.Context(t))
	defer cancel()
	for next, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
		if game = must.Do(next, err)(t); game.Turn == seat.Mark {
			break
		}
	}
	return game
}

func TestStarterBotsRecoverFromCrashesAndDeadConnections(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for _, language := range starterLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			s, a := newServer(t), newBuilder(t)
			command := starterBotCommand(a, language)
			ctx := wait.Context(t)
			start := func(args ...string) *process {
				return a.startProgram(a.home, command[0], slices.Concat(command[1:], args)...)
			}
			ada, proxy := s.player("ada"), newTCPProxy(t, s.addr)
			seconds := map[string]string{"Go": "s"}[language]
			args := []string{"--size", "9", "--win", "8", "--clock", "600" + seconds, "--strict", proxy.Addr().String()}
			first := start(args...)
			rules := client.Rules{Size: 9, WinLength: 8, Strict: true, Clock: client.Clock{Initial: 10 * time.Minute}}
			seat := must.Do(ada.FindMatch(ctx, rules))(t)
			exchange := func() {
				game := awaitTurn(t, ada, seat)
				must.Do(ada.Move(ctx, game, game.EmptyCells()[0]))(t)
			}
			exchange()
			awaitTurn(t, ada, seat)
			first.kill()
			exchange()
			second := start(args...)
			awaitTurn(t, ada, seat)
			s.crashAndRestart()
			exchange()
			awaitTurn(t, ada, seat)
			proxy.blackhole()
			exchange()
			awaitTurn(t, ada, seat)
			must.Do(ada.Resign(ctx, seat.Game.ID))(t)
			wantIn(t, second.wait(0), "against ada because they resigned", seat.Game.ID)

			// The bot stays the same player when it is given a link to the HTTP port, with punctuation from a chat.
			invited := must.Do(ada.CreateGame(ctx, client.GameOptions{Mark: engine.O, Rules: client.Rules{Size: 1}}))(t)
			pasted := fmt.Sprintf("<http://%s/%s/?from=chat>.", s.http, invited.Game.ID)
			wantIn(t, start(pasted).wait(0), "Won as X against ada by completing a line")
			want := seat.Game.Player(seat.Mark.Opponent())
			if got := must.Do(ada.Game(ctx, invited.Game.ID))(t).X; got != want {
				t.Errorf("got the player %+v, want %+v", got, want)
			}
		})
	}
}

func TestMinimalBotInDocs(t *testing.T) {
	t.Parallel()
	s, a := newServer(t), newBuilder(t)
	python := pythonWithPackage(a)
	a.env = append(a.env, "no_proxy=127.0.0.1")
	source := submatch(t, "(?s)```python\n(.*?)```", readDoc(t, "docs/clients.md"))
	if lines := strings.Count(source, "\n"); lines > 15 {
		t.Errorf("got %d lines, want at most 15", lines)
	}
	smallest := a.startProgram(a.home, python, "-c", strings.Replace(source, "localhost:50051", s.addr, 1))
	wantIn(t, s.user().run(0, "bot", "--match", "--computer", "hard"), "first free cell", "won with the line")
	smallest.wait(0)
}
