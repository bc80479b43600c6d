package game

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
)

func analyzeCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze SOURCE",
		Short: "Analyze a game and find its mistakes",
		Long: "Analyze a game: show who was ahead after each move, which move lost the game, and a better move.\n" +
			"The analysis runs on this machine.\n\n" +
			sourceHelp,
		Args: flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, seatFlags)
	sources := addSourceFlags(cmd, r, d, flags.AddBoard(cmd))
	moveTime := think.DefaultTime
	flags.AddDuration(cmd, &moveTime, "move-time", "the maximum thinking time for each position")
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		if moveTime <= 0 {
			return usage.Errorf("--move-time must be greater than zero")
		}
		s, err := sources.readOne(ctx, args[0])
		if err != nil {
			return err
		}
		if s.onServer && s.games[0].Result.Outcome == match.Undecided {
			return errors.New("cannot analyze a game that is still being played")
		}
		replay, err := analyze(ctx, s, moveTime, streams.NewProgress())
		if err != nil {
			return err
		}
		if _, usable := d.FullScreen(); usable {
			return stepThrough(ctx, r, d, replay, s.games[0])
		}
		return d.Console().Review(ctx, replay)
	})
	return cmd
}

func analyze(ctx context.Context, s source, moveTime time.Duration, bar *stdio.Progress) (*play.Replay, error) {
	defer bar.End()
	replay, err := newReplay(ctx, s)
	if err != nil {
		return nil, err
	}
	return replay, replay.Analyze(ctx, moveTime, func(done, all int) {
		bar.Update(float64(done)/float64(all), fmt.Sprintf("%d/%d positions", done, all))
	})
}
