//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var starterLanguages = []string{"Go", "Python", "TypeScript"}

// A starter is a bot that a test can run, and the server on which it plays.
type starter struct {
	*account
	server   *server
	language string
	command  []string
}

// forEachStarter runs a parallel subtest for each language, whose bot is not built yet.
func forEachStarter(t *testing.T, test func(t *testing.T, b *starter)) {
	testenv.Long(t)
	t.Parallel()
	for _, language := range starterLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, &starter{account: newBuilder(t), server: newServer(t), language: language})
		})
	}
}

// start runs the bot. Unless the test has prepared another command, that is the unchanged starter.
func (b *starter) start(args ...string) *process {
	if b.command == nil {
		b.command = starterBotCommand(b.account, b.language)
	}
	b.env = append(b.env, "TICTACTOE_SERVER="+b.server.addr)
	return b.startProgram(b.home, b.command[0], slices.Concat(b.command[1:], args)...)
}

// signUp creates the player as whom the bot runs.
func (b *starter) signUp() *client.Client {
	c := b.server.player("bot")
	b.env = append(b.env, "TICTACTOE_TOKEN="+c.Token())
	return c
}

// edit makes the bot a copy of the starter that has the given source, in its language, in place of choose.
func (b *starter) edit(sources map[string]string) {
	switch source := sources[b.language]; b.language {
	case "Go":
		b.env = append(b.env, "GOPROXY=off")
		b.copyGoStarter("go work")
		b.write("choose.go", source)
		b.shell("go build -o bot").waitForBuild()
		b.command = []string{filepath.Join(b.home, "bot")}
	case "Python":
		b.write("mybot.py", "import tictactoe\n"+source+"\ntictactoe.run(choose)\n")
		b.command = []string{pythonWithPackage(b.account), "mybot.py"}
	case "TypeScript":
		b.copyTypeScriptStarter()
		b.write("choose.ts", source)
		b.command = strings.Fields("node --import tsx bot.ts")
	}
}

// seatAgainst starts a game in which x moves first, and returns the seat of o.
func seatAgainst(t *testing.T, x, o *client.Client, rules client.Rules) client.Seat {
	created := must.Do(x.CreateGame(wait.Context(t), client.GameOptions{Rules: rules}))(t)
	return must.Do(o.JoinGame(wait.Context(t), created.Game.ID))(t)
}

func TestStarterBotsPlayTheComputer(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		seatAgainst(t, b.server.player("ada"), b.signUp(), client.Rules{}) // This game does not count, and never ends.
		out := b.start("--computer", "medium", "--games", "3", "--size", "1").wait(0)
		link := "http://" + regexp.QuoteMeta(b.server.http) + `/\S+\n`
		won := `Won as X against Computer \(medium\) by completing a line: ` + link
		lost := `Lost as O against Computer \(medium\) because they completed a line: ` + link
		score := regexp.QuoteMeta("Score against the computer (medium): 2 of 3 (2 wins, 0 draws, 1 loss)\n")
		submatch(t, "("+won+lost+won+score+")$", out)

		wantIn(t, b.start("--games", "2").wait(2), "--games", "--computer")
		wantIn(t, b.start("--computer", "easy", "--games", "0").wait(2), "--games")
		wantIn(t, b.start("--computer", "genius").wait(2), "genius", "medium")
	})
}

func TestStarterBotsPlayTheComputerAsASeparatePlayer(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		b.start("--computer", "easy", "--size", "1").wait(0)
		b.start("--computer", "easy", "--size", "1").wait(0)
		b.start().expect("waiting for an opponent")
		files := must.Do(filepath.Glob(filepath.Join(b.home, "*.token")))(t)
		must.Equal(t, "the number of players", len(files), 2)
	})
}

func TestStarterBotsPointToReplaysIfServerNamesNoPage(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		b.server = newServer(t, "--http", "off")
		out := b.start("--computer", "easy", "--size", "1").wait(0)
		command := submatch(t, `completing a line: tictactoe (replay .*)`, out)
		wantIn(t, b.server.user().run(0, strings.Fields(command)...), "won")

		link := "http://" + b.server.addr + "/"
		wantIn(t, b.start("--computer", "easy", "--size", "1", link).wait(0), "completing a line: "+link)
	})
}

// faultyChoosers fail in a different way on each board from 4x4 to 6x6, and otherwise play the first cell.
var faultyChoosers = map[string]string{
	"Go": `package main

import (
	"context"
	"errors"

	"` + modulePath + `/client"
	"` + modulePath + `/engine"
)

func choose(_ context.Context, game client.Game) (engine.Cell, error) {
	switch len(game.Rows) {
	case 4:
		panic("out of ideas")
	case 5:
		return engine.Cell{Row: 99}, nil
	case 6:
		return engine.Cell{}, errors.New("no move")
	}
	return engine.Cell{}, nil
}
`,
	"Python": `def choose(turn):
    if turn.board.size == 4:
        raise RuntimeError("out of ideas")
    return {5: (99, 0), 6: "center"}.get(turn.board.size, (0, 0))
`,
	"TypeScript": `export function choose(game: { rows: string[] }) {
  switch (game.rows.length) {
    case 4:
      throw new Error("out of ideas");
    case 5:
      return { row: 99, col: 0 };
    case 6:
      return "a1";
  }
  return { row: 0, col: 0 };
}
`,
}

func TestFailureInStarterBotLosesOnlyThatGame(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		b.edit(faultyChoosers)
		me, ada, ctx := b.signUp(), b.server.player("ada"), wait.Context(t)
		survivor := seatAgainst(t, me, ada, client.Rules{})
		var failed []string
		for size := 4; size <= 6; size++ {
			failed = append(failed, seatAgainst(t, me, ada, client.Rules{Size: size}).Game.ID)
		}
		bot := b.start()
		bot.expect(`(?s)(because my program failed.*){3}`)
		must.Equal(t, "the first move", awaitTurn(t, ada, survivor).LastMove, engine.Move{Mark: engine.X})
		must.Do(ada.ReportFailure(ctx, survivor.Game.ID))(t)
		out := bot.wait(0)
		for _, id := range failed {
			must.Equal(t, "the ending", must.Do(ada.Game(ctx, id))(t).Ending, client.ByProgramFailure)
			link := fmt.Sprintf("http://%s/%s", b.server.http, id)
			wantIn(t, out, "Lost as X against ada because my program failed: "+link+"\n")
		}
		wantIn(t, out, "out of ideas", "99", "Won as X against ada because their program failed")
		submatch(t, `(choose\.(go|ts):\d+|File ".*", line \d+)`, out)
		submatch(t, `(\. *\. *\. *\. *\. *\.)`, out)
	})
}

func TestStarterBotsReportGamesThatEndWhileTheyAreDisconnected(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		ada := b.server.player("ada")
		seat := seatAgainst(t, b.signUp(), ada, client.Rules{})
		proxy := newTCPProxy(t, b.server.addr)
		bot := b.start(proxy.Addr().String())
		awaitTurn(t, ada, seat)
		proxy.blackhole()
		must.Do(ada.Resign(wait.Context(t), seat.Game.ID))(t)
		must.Equal(t, "the results", strings.Count(bot.wait(0), "Won as X against ada because they resigned"), 1)
	})
}
