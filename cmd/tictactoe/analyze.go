package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze SOURCE",
		Short: "Have the computer review a game",
		Long:  "Show how a game swung, the move that lost it, and a better one. The thinking is done on this machine.\n\n" + sourceHelp,
		Args:  takes(1),
	}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd)
	sources := addSourceFlags(cmd, r, addBoardFlags(cmd), &d.notation)
	moveTime := duration(think.UsualTime)
	cmd.Flags().Var(&moveTime, "move-time", "the most to think about a position")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if moveTime <= 0 {
			return misuse("--move-time must be more than zero")
		}
		s, err := sources.read(ctx, args[0])
		switch {
		case err != nil:
			return err
		case len(s.games) > 1:
			return misuse("%s holds %d games: choose one with --game", args[0], len(s.games))
		case s.onServer && s.games[0].Result.Outcome == match.Undecided:
			return errors.New("that game is still being played: it can be analysed once it is over")
		}
		replay, err := s.replay(ctx)
		if err != nil {
			return err
		}
		bar := newProgress()
		err = replay.Analyze(ctx, time.Duration(moveTime), func(done, all int) {
			bar.show(float64(done)/float64(all), fmt.Sprintf("%d/%d positions", done, all))
		})
		bar.end()
		if err != nil {
			return err
		}
		if t, usable := d.terminal(); usable {
			return r.stepThrough(ctx, d, t, replay, s.games[0])
		}
		return d.console().Review(ctx, replay)
	}
	return cmd
}
