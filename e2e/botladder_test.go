//go:build linux

package e2e

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A botLadder is a ladder, and a player as whom a bot joins it.
type botLadder struct {
	*starter
	organizer    *client.Client
	id, playerID string
}

func newBotLadder(b *starter, settings client.TournamentSettings) botLadder {
	organizer, ctx := b.server.player("organizer"), wait.Context(b.T)
	settings.Format, settings.PairingInterval = client.Ladder, 100*time.Millisecond
	ladder := must.Do(organizer.CreateTournament(ctx, "practice", settings, nil))(b)
	return botLadder{b, organizer, ladder.ID, must.Do(b.signUp().Player(ctx))(b).ID}
}

func (l botLadder) join() *process { return l.startInGroup("--tournament", l.server.addr+"/"+l.id) }

func (l botLadder) standing() client.Standing {
	standing, _ := must.Do(l.organizer.Tournament(wait.Context(l.T), l.id))(l).Standing(l.playerID)
	return standing
}

func TestBotsPauseAndResumeInLadder(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		settings := client.TournamentSettings{Rules: gomoku, Concurrency: 2, Computers: []bot.Level{bot.Easy}}
		l, ctx := newBotLadder(b, settings), wait.Context(t)
		const result = `(?:Won|Lost|Drew) as| won with`
		p := l.join()
		p.expect("organizer starts")
		must.Do(l.organizer.StartTournament(ctx, l.id, 1))(t)
		p.expect(result)
		p.pressCtrlC()
		wantNotIn(t, p.wait(0), "You are paused")
		must.Equal(t, "whether the bot is paused", l.standing().Paused, true)
		for game, err := range l.organizer.ListTournamentGames(ctx, l.id, client.TournamentGameFilter{}) {
			if ending := must.Do(game, err)(t).Game.Ending; ending != client.ByLine && ending != client.ByFullBoard {
				t.Errorf("got the ending %q, want a game that was played to its end", ending)
			}
		}

		p = l.join()
		p.expect(result)
		must.Do(l.organizer.RemoveEntrant(ctx, l.id, l.playerID))(t)
		wantIn(t, p.wait(1), "the organizer has removed you")
	})
}

// stuckChoosers never return a move.
var stuckChoosers = map[string]string{
	"Go": `package main

import (
	"context"

	"` + modulePath + `/client"
	"` + modulePath + `/engine"
)

func choose(context.Context, client.Game) (engine.Cell, error) {
	println("thinking")
	select {}
}
`,
	"Python": `import threading

def choose(turn):
    print("thinking", flush=True)
    threading.Event().wait()
`,
	"TypeScript": `import { writeSync } from "node:fs";

export function choose() {
  writeSync(1, "thinking\n");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}
`,
}

func TestStarterBotsReportThatLadderPausedThem(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		b.edit(stuckChoosers)
		rules := client.Rules{MoveTimeout: time.Second}
		l := newBotLadder(b, client.TournamentSettings{Rules: rules, Computers: []bot.Level{bot.Easy}})
		must.Do(l.organizer.StartTournament(wait.Context(t), l.id, 1))(t)
		p := l.join()
		if b.language == "Python" {
			p.expect("The time ran out before your function returned")
		}
		p.expect(`paused .*three`)
		must.Equal(t, "whether the bot is paused", l.standing().PausedForTimeouts, true)
	})
}

func TestCtrlCStopsStarterBotThatIsStuck(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		b.edit(stuckChoosers)
		seatAgainst(t, b.signUp(), b.server.player("ada"), client.Rules{})
		p := b.startInGroup()
		p.expect("thinking")
		p.pressCtrlC()
		p.expect(`(?i)finishing (?:its )?1 current game`)
		p.pressCtrlC()
		wait.Receive(t, "the bot to exit", p.ended)
	})
}
