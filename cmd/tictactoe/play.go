package main

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play offline, two at one keyboard or against the computer",
		Example: "  tictactoe play\n  tictactoe play --size 15 --win 5 --computer hard --as O",
		Args:    takes(0),
	}
	var level bot.Level
	var side engine.Mark
	addOpponentFlags(cmd, &level, &side)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := rules.check(engine.MaxSize); err != nil {
			return err
		}
		if level != 0 && rules.Size > bot.MaxSize {
			return misuse("the computer plays up to --size %d", bot.MaxSize)
		}
		if level == 0 && side == engine.O {
			return misuse("--as needs --computer: without it, both sides are yours")
		}
		game, err := play.NewOffline(engine.Rules{Size: rules.Size, WinLength: rules.WinLength}, level, side)
		if err != nil {
			return err
		}
		return d.play(cmd.Context(), game, play.Options{})
	}
	return cmd
}
