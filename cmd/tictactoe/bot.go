package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// botFlags say who plays, and which games.
type botFlags struct {
	server      *serverFlags
	rules       *rulesFlags
	invitation  string
	match       bool
	level       bot.Level
	program     []string
	concurrency int
	moveTime    time.Duration
	trace       bool
}

func botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot [flags] -- PROGRAM [ARG...]",
		Short: "Let a Gomocup engine, or the computer, play on a server",
		Long: `Let a Gomocup engine, or with --computer our own, play on a server. It runs on this machine.
With --game or --match it plays one game. Otherwise it plays whatever games its player has, until Ctrl-C.
That player is named after the program, unless you give --name.`,
		Example: "  tictactoe bot --game INVITE -- ./pbrain-rapfi\n  tictactoe bot --match --clock 1m+1s -- python3 engine.py\n  tictactoe bot --match --computer medium",
	}
	f := &botFlags{}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // What follows the program is its own.
	flags.StringVar(&f.invitation, "game", "", "join and play the game of this `INVITE`")
	flags.BoolVar(&f.match, "match", false, "play the next comer who wants the same rules (default for a program: --gomoku)")
	addChoice(cmd, &f.level, "computer", "let the computer play, in place of a program", bot.Easy, bot.Medium, bot.Hard)
	flags.IntVar(&f.concurrency, "concurrency", runtime.NumCPU(), "think about `N` games at once, each with a process of its own")
	flags.Var((*duration)(&f.moveTime), "move-time", "the most to think about a move (default for a program: 5s, unless there is a clock)")
	flags.BoolVar(&f.trace, "trace", false, "show all that the program is told and says")
	f.server = addPlayerFlags(cmd)
	f.rules = addRulesFlags(cmd)
	f.rules.addMoveTimeout("1m, or 7d with a clock")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f.program = args
		if err := f.check(); err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP) // A terminal that closes must leave no engine behind.
		defer stop()
		if err := f.run(ctx); ctx.Err() == nil {
			return err
		}
		return nil
	}
	return cmd
}

// check also fills in the defaults that depend on who plays.
func (f *botFlags) check() (err error) {
	if !f.match && slices.ContainsFunc([]string{"size", "win", "gomoku", "clock", "strict", "move-timeout"}, f.rules.given) {
		fmt.Fprintln(os.Stderr, "The flags for rules count only with --match.")
	}
	switch {
	case (f.level == 0) == (len(f.program) == 0):
		return misuse("give a program after --, or else --computer")
	case f.match && f.invitation != "":
		return misuse("give --game or --match, not both")
	case f.concurrency < 1:
		return misuse("--concurrency must be 1 or more")
	case f.level != 0:
		f.server.Name = cmp.Or(f.server.Name, f.level.String()+" bot")
		return f.rules.check(serverMaxSize)
	}
	if f.program[0], err = paths.Meant(f.program[0]); err != nil {
		return err
	}
	if _, err := exec.LookPath(f.program[0]); err != nil {
		if _, missing := os.Stat(f.program[0]); missing == nil && filepath.Base(f.program[0]) == f.program[0] {
			return misuse("to run the file in this folder, write ./%s", f.program[0])
		}
		return fmt.Errorf("cannot run the engine: %w", err)
	}
	f.server.Name = cmp.Or(f.server.Name, nameOfProgram(f.program))
	f.rules.gomoku = true
	if f.match && f.rules.given("size") && f.rules.Size < gomocup.WinLength {
		return misuse("a Gomocup engine plays five in a row, so it needs a --size of 5 or more")
	}
	if err := f.rules.check(serverMaxSize); err != nil || !f.match {
		return err
	}
	return bridge.Check(play.ToSDK(f.rules.Rules))
}

// nameOfProgram returns "rapfi" for "./pbrain-rapfi.exe", and "mine" for "python3 mine.py".
func nameOfProgram(command []string) string {
	file := command[0]
	for _, word := range command[1:] {
		if info, err := os.Stat(word); err == nil && !info.IsDir() && filepath.Base(command[0]) == command[0] {
			file = word
			break
		}
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return fmt.Sprintf("%.32s", cmp.Or(strings.TrimPrefix(name, "pbrain-"), "engine"))
}
