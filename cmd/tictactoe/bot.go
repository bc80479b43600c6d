package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/match"
)

// botFlags say who plays, and which games.
type botFlags struct {
	server           *serverFlags
	rules            *rulesFlags
	invitation       string
	match            bool
	tournament, code string
	thinker          thinker
	thinking         thinkingFlags
	concurrency      int
	// player is set by run.
	player localPlayer
}

func botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot [flags] -- PROGRAM [ARG...]",
		Short: "Let a Gomocup engine, or the computer, play on a server",
		Long: `Let a Gomocup engine, or with --computer our own, play on a server. It runs on this machine.
With --game or --match it plays one game, and with --tournament until that is over.
Otherwise it plays whatever games its player has, until Ctrl-C.
That player is named after the program, unless you give --name.`,
		Example: "  tictactoe bot --game INVITE -- ./pbrain-rapfi\n  tictactoe bot --match --clock 1m+1s -- python3 engine.py\n" +
			"  tictactoe bot --tournament LINK --code CODE --computer medium",
	}
	f := &botFlags{}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // What follows the program is its own.
	flags.StringVar(&f.invitation, "game", "", "join and play the game of this `INVITE`")
	flags.BoolVar(&f.match, "match", false, "play the next comer who wants the same rules (default for a program: --gomoku)")
	flags.StringVar(&f.tournament, "tournament", "", "enter this `TOURNAMENT`, and play its games")
	addCodeFlag(cmd, &f.code)
	addChoice(cmd, &f.thinker.level, "computer", "let the computer play, in place of a program", levels...)
	flags.IntVar(&f.concurrency, "concurrency", runtime.NumCPU(), "think about `N` games at once, each with a process of its own")
	f.thinking.add(cmd)
	f.server = addPlayerFlags(cmd)
	f.rules = addRulesFlags(cmd)
	f.rules.addMoveTimeout("1m, or 7d with a clock")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f.thinker.program = args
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
func (f *botFlags) check() error {
	if !f.match && slices.ContainsFunc([]string{"size", "win", "gomoku", "variant", "clock", "opening", "strict", "move-timeout"}, f.rules.given) {
		fmt.Fprintln(os.Stderr, "The flags for rules count only with --match.")
	}
	switch {
	case (f.thinker.level == 0) == (len(f.thinker.program) == 0):
		return misuse("give a program after --, or else --computer")
	case f.match && f.invitation != "":
		return misuse("give --game or --match, not both")
	case f.tournament != "" && (f.match || f.invitation != ""):
		return misuse("--tournament goes with neither --game nor --match")
	case f.tournament == "" && f.code != "":
		return misuse("--code needs --tournament")
	case f.concurrency < 1:
		return misuse("--concurrency must be 1 or more")
	case f.thinker.level != 0:
		f.server.Name = cmp.Or(f.server.Name, f.thinker.level.String()+" bot")
		return f.rules.check(match.MaxServerSize)
	}
	if err := f.thinker.findProgram(); err != nil {
		return err
	}
	f.server.Name = cmp.Or(f.server.Name, f.thinker.programName())
	f.rules.gomoku = true
	if f.match && f.rules.given("size") && f.rules.Size < gomocup.WinLength {
		return misuse("a Gomocup engine plays five in a row, so it needs a --size of 5 or more")
	}
	if err := f.rules.check(match.MaxServerSize); err != nil || !f.match {
		return err
	}
	return bridge.Check(play.ToSDK(f.rules.Rules))
}
