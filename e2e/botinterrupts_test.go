//go:build linux

package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// botCommand is the value of starter.language for "tictactoe bot", which then runs the computer as a Gomocup engine.
const botCommand = "bot command"

// forEachBot is like forEachStarter, but also tests "tictactoe bot".
func forEachBot(t *testing.T, test func(t *testing.T, b *starter)) {
	forEachStarter(t, test)
	t.Run(botCommand, func(t *testing.T) {
		t.Parallel()
		test(t, &starter{account: newAccount(t), server: newServer(t), language: botCommand})
	})
}

// startInGroup runs the bot in its own process group, as a shell in a terminal does.
func (b *starter) startInGroup(args ...string) *process {
	command := b.command
	if b.language == botCommand {
		command = []string{binary, "bot"}
		args = append(args, "--", binary, "brain", "--computer", "easy")
	} else if command == nil {
		b.command = starterBotCommand(b.account, b.language)
		command = b.command
	}
	b.env = append(b.env, "TICTACTOE_SERVER="+b.server.addr)
	p := b.startProgram(b.home, testenv.Program(b.T, "setsid"), slices.Concat(command, args)...)
	b.Cleanup(func() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) })
	return p
}

// pressCtrlC sends SIGINT to the process's whole group, as a terminal does.
func (p *process) pressCtrlC() {
	p.t.Helper()
	must.NoError(p.t, syscall.Kill(-p.cmd.Process.Pid, syscall.SIGINT))
}

// exchangeMoves makes a move in the given seat, and checks that the opponent answers it.
func exchangeMoves(t *testing.T, c *client.Client, seat client.Seat) {
	t.Helper()
	game := awaitTurn(t, c, seat)
	must.Do(c.Move(wait.Context(t), game, game.EmptyCells()[0]))(t)
	must.Equal(t, "the number of moves", awaitTurn(t, c, seat).MoveCount, game.MoveCount+2)
}

func TestCtrlCFinishesCurrentGames(t *testing.T) {
	forEachBot(t, checkCtrlCFinishesCurrentGames)
	t.Run("npm", func(t *testing.T) {
		t.Parallel()
		b := &starter{account: newBuilder(t), server: newServer(t), command: []string{"npm", "start", "--"}}
		b.copyTypeScriptStarter()
		// Bash replaces itself with the bot, which then gets Ctrl-C from both the terminal and npm.
		b.env = append(b.env, "npm_config_script_shell=bash")
		checkCtrlCFinishesCurrentGames(t, b)
	})
}

func checkCtrlCFinishesCurrentGames(t *testing.T, b *starter) {
	me, ada, ctx := b.signUp(), b.server.player("ada"), wait.Context(t)
	must.Do(me.CreateGame(ctx, client.GameOptions{Rules: gomoku}))(t) // A game with no opponent does not count.
	first, second := seatAgainst(t, me, ada, gomoku), seatAgainst(t, me, ada, gomoku)
	p := b.startInGroup()
	awaitTurn(t, ada, first)
	awaitTurn(t, ada, second)
	p.pressCtrlC()
	p.expect(`(?i)finishing (?:its )?2 current games`)
	late := seatAgainst(t, me, ada, gomoku)
	for _, seat := range []client.Seat{first, second} {
		exchangeMoves(t, ada, seat)
		must.Do(ada.Resign(ctx, seat.Game.ID))(t)
	}
	out := p.wait(0)
	wantIn(t, out, "Ctrl-C again", first.Game.ID, second.Game.ID)
	wantNotIn(t, out, "restarting the engine")
	must.Equal(t, "the moves in a later game", must.Do(ada.Game(ctx, late.Game.ID))(t).MoveCount, 0)
}

func TestSecondCtrlCOrSIGTERMStopsBotAtOnce(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		me, ada := b.signUp(), b.server.player("ada")
		seat := seatAgainst(t, me, ada, gomoku)
		p := b.startInGroup()
		exchangeMoves(t, ada, seat)
		p.pressCtrlC()
		p.expect(`(?i)finishing (?:its )?1 current game`)
		p.pressCtrlC()
		wait.Receive(t, "the bot to exit", p.ended)

		p = b.startInGroup()
		exchangeMoves(t, ada, seat)
		p.signal(syscall.SIGTERM)
		wait.Receive(t, "the bot to exit", p.ended)
		must.Equal(t, "whether the game is over", must.Do(ada.Game(wait.Context(t), seat.Game.ID))(t).Over(), false)
	})
}

func TestCtrlCEndsWaitForOpponent(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		ada := b.server.player("ada")
		awaitQueue := func(length int) {
			wait.Until(t, "the matchmaking queue to change", func() bool {
				return len(must.Do(ada.MatchmakingQueue(wait.Context(t)))(t)) == length
			})
		}
		p := b.startInGroup(map[string][]string{botCommand: {"--match"}}[b.language]...)
		awaitQueue(1)
		p.pressCtrlC()
		p.wait(0)
		awaitQueue(0)
	})
}

func TestCtrlCEndsSeriesAgainstComputer(t *testing.T) {
	forEachStarter(t, func(t *testing.T, b *starter) {
		me := b.signUp()
		p := b.startInGroup("--computer", "easy", "--games", "1000000")
		p.expect("against Computer")
		p.pressCtrlC()
		out := p.wait(0)
		wantIn(t, out, "Score against the computer (easy)")
		played := 0
		for game, err := range me.ListGames(wait.Context(t), client.MyGames) {
			must.Equal(t, "whether the game is over", must.Do(game, err)(t).Over(), true)
			played++
		}
		must.Equal(t, "the number of results", strings.Count(out, "against Computer"), played)
	})
}

func TestCtrlCWarnsThatTournamentContinues(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		organizer, ctx := b.server.player("organizer"), wait.Context(t)
		settings := client.TournamentSettings{Rules: gomoku, Format: client.Swiss}
		id := must.Do(organizer.CreateTournament(ctx, "final", settings, nil))(t).ID
		b.signUp()
		p := b.startInGroup("--tournament", b.server.addr+"/"+id)
		p.expect("organizer starts")
		p.pressCtrlC()
		wantIn(t, p.wait(0), "The tournament continues.")
		standing := must.Do(organizer.Tournament(ctx, id))(t).Standings[0]
		must.Equal(t, "whether the bot is paused", standing.Paused, false)
	})
}
