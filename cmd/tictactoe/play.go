package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play offline, two at one keyboard or against the computer",
		Example: "  tictactoe play\n  tictactoe play --gomoku --computer hard --as O --clock 10m+5s\n  tictactoe play --from game.sgf --move 12",
		Args:    takes(0),
	}
	var level bot.Level
	var side engine.Mark
	addOpponentFlags(cmd, &level, &side)
	rules := addRulesFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd)
	start := addStartFlags(cmd, addServerFlags(cmd), rules, d)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if level == 0 && side == engine.O {
			return misuse("--as needs --computer: without it, both sides are yours")
		}
		g, err := start.read(cmd.Context(), engine.MaxSize)
		if err != nil {
			return err
		}
		if g.Rules.FairOpening {
			g = record.Opened(g.Rules, book.Choose(g.Rules.Board()))
		}
		// A game that goes on keeps its players, unless others are asked for or neither is the user.
		if level != 0 || g.X.Computer != 0 && g.O.Computer != 0 {
			g.X, g.O = play.Players(level, start.side(side, g))
		}
		return d.playOffline(cmd.Context(), named(g), rules.warn())
	}
	return cmd
}

func (d *display) playOffline(ctx context.Context, from record.Game, notice string) error {
	if from.Rules.Size > bot.MaxSize && (from.X.Computer != 0 || from.O.Computer != 0) {
		return misuse("the computer plays up to --size %d", bot.MaxSize)
	}
	game, err := play.NewOffline(from)
	if err != nil {
		return err
	}
	open := func(file string, over bool) string {
		args := []string{"play", "--from", file}
		if over {
			args = []string{"replay", file}
		}
		if d.notation != notation.Default {
			args = append(args, "--notation", d.notation.String())
		}
		return remote.Command(args...)
	}
	return d.play(ctx, game, play.Options{Notice: notice, OpenFile: open})
}
