package game

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
)

func analyzeCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze SOURCE",
		Short: "Analyze a game and find its mistakes",
		Long: "Analyze a game: show who was ahead after each move, which move lost the game, and a better move.\n" +
			"The analysis runs on this machine. With --json, it covers every game in SOURCE, or the one that\n" +
			"--game selects.\n\n" +
			sourceHelp,
		Example: `  tictactoe analyze game.sgf
  tictactoe analyze games.sgf --json | jq -c '{game, x, o, winner, losing_move}'`,
		Args: flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, seatFlags|display.JSONFlag)
	cmd.Flags().Lookup("json").Usage = "print the analysis of each game as one line of JSON"
	sources := addSourceFlags(cmd, r, d, flags.AddBoard(cmd))
	moveTime := think.DefaultTime
	flags.AddDuration(cmd, &moveTime, "move-time", "the maximum thinking time for each position")
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		if moveTime <= 0 {
			return usage.Errorf("--move-time must be greater than zero")
		}
		s, err := sources.read(ctx, args[0])
		if err != nil {
			return err
		}
		if d.JSON {
			b := &batch{source: s, firstNumber: sources.firstNumber(), moveTime: moveTime, notation: d.Notation}
			return b.run(ctx, streams)
		}
		if err := s.requireOne(args[0]); err != nil {
			return fmt.Errorf("%w, or analyze them all with --json", err)
		}
		bar := streams.NewProgress()
		replay, err := analyze(ctx, s, analyzerFor(moveTime, 1), func(done, all int) {
			bar.Update(float64(done)/float64(all), fmt.Sprintf("%d/%d positions", done, all))
		})
		bar.End()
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

// analyzerFor returns the analyzer for each of the given number of games, which share the cores equally.
func analyzerFor(moveTime time.Duration, games int) bot.Analyzer {
	return bot.Analyzer{ThinkTime: moveTime, Threads: runtime.GOMAXPROCS(0) / games}
}

// analyze returns the analyzed replay of a source's first game. It calls progress after each position.
func analyze(
	ctx context.Context, s source, analyzer bot.Analyzer, progress func(done, all int),
) (*play.Replay, error) {
	if s.onServer && s.games[0].Result.Outcome == match.Undecided {
		return nil, errors.New("cannot analyze a game that is still being played")
	}
	replay, err := newReplay(ctx, s)
	if err != nil {
		return nil, err
	}
	return replay, replay.Analyze(ctx, analyzer, progress)
}
