package game

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

const (
	// lookaheadPerCore limits the games that wait to be printed, behind a long game or because the reader is slow.
	lookaheadPerCore = 32
	// pollInterval is how often a batch draws its progress and checks that its output still has a reader.
	pollInterval = 200 * time.Millisecond
)

// A batch analyzes every game of a source, and prints one line of JSON for each.
type batch struct {
	source source
	// firstNumber is the number that --game gives to the source's first game.
	firstNumber int
	moveTime    time.Duration
	notation    naming.Choice

	// positionsDone counts the positions that have been analyzed or skipped.
	positionsDone atomic.Int64
}

// run prints the games in order. If some cannot be analyzed, it prints them too, and returns an error at the end.
func (b *batch) run(ctx context.Context, streams stdio.Streams) error {
	var producer sync.WaitGroup
	defer producer.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The search is limited by time, so more than one game for each core would make it weaker.
	cores := runtime.GOMAXPROCS(0)
	pending := make(chan chan gameReport, lookaheadPerCore*cores)
	producer.Go(func() { b.analyzeAll(ctx, cores, pending) })

	positions := 0
	for _, game := range b.source.games {
		positions += len(game.Moves) + 1
	}
	var failed []gameReport
	for i, game := range b.source.games {
		result, open := <-pending
		if !open {
			return ctx.Err()
		}
		report, err := await(ctx, streams, result, func(bar *stdio.Progress) {
			label := fmt.Sprintf("%d/%d games", i, len(b.source.games))
			bar.Update(float64(b.positionsDone.Load())/float64(positions), label)
		})
		if err != nil {
			return err
		}
		line, err := report.encode(game)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(streams.Out, line); err != nil {
			return err
		}
		if report.Error != "" {
			failed = append(failed, report)
		}
	}
	return failureSummary(failed, len(b.source.games))
}

// analyzeAll sends pending one channel for each game, in order, on which that game's report will arrive. It stops
// early if ctx is done, and then a channel might never receive its report.
func (b *batch) analyzeAll(ctx context.Context, cores int, pending chan<- chan gameReport) {
	defer close(pending)
	var workers errgroup.Group
	workers.SetLimit(cores)
	for i := 0; i < len(b.source.games) && ctx.Err() == nil; i++ {
		result := make(chan gameReport, 1)
		select {
		case pending <- result:
			workers.Go(func() error {
				if report := b.report(ctx, i); ctx.Err() == nil {
					result <- report
				}
				return nil
			})
		case <-ctx.Done():
		}
	}
	_ = workers.Wait() // The workers put their errors in their reports.
}

// report analyzes the game with index i.
func (b *batch) report(ctx context.Context, i int) gameReport {
	game := b.source.games[i]
	report := gameReport{Number: b.firstNumber + i, Note: game.Note, Analysis: []moveReport{}}
	var replay *play.Replay
	err := errors.New("the game has no moves")
	remaining := len(game.Moves) + 1
	if len(game.Moves) > 0 {
		replay, err = analyze(ctx, b.source.only(i), analyzerFor(b.moveTime, len(b.source.games)), func(int, int) {
			remaining--
			b.positionsDone.Add(1)
		})
	}
	if err != nil {
		b.positionsDone.Add(int64(remaining))
		report.Error = err.Error()
		return report
	}
	report.LosingMove, report.Analysis = replay.LosingMove(), reportMoves(game, replay, b.notation)
	return report
}

// await waits for a report. It returns an error if ctx is done first, or if nothing reads the output anymore.
//
// On a terminal, it shows a progress bar while it waits. The bar appears only after a delay and is erased at the end,
// so that it does not mix with the reports, or with what a program such as jq prints in response to them.
func await(
	ctx context.Context, streams stdio.Streams, result <-chan gameReport, draw func(*stdio.Progress),
) (gameReport, error) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	bar := streams.NewProgress()
	defer bar.Erase()
	for {
		select {
		case report := <-result:
			return report, nil
		case <-ctx.Done():
			return gameReport{}, ctx.Err()
		case <-ticker.C:
		}
		if isBrokenPipe(streams.Out) {
			// Writing now ends the program in the usual way for a closed pipe, without waiting for the next report.
			bar.Erase()
			if _, err := fmt.Fprintln(streams.Out); err != nil {
				return gameReport{}, err
			}
		}
		if stdio.CanRedraw(streams.Err) {
			draw(bar)
		}
	}
}

// failureSummary returns an error that describes the games that could not be analyzed, or nil if there are none.
func failureSummary(failed []gameReport, all int) error {
	const maxShown = 10
	if len(failed) == 0 {
		return nil
	} else if all == 1 {
		return errors.New(failed[0].Error)
	}
	problems := []error{fmt.Errorf("%d of %d games could not be analyzed", len(failed), all)}
	for _, report := range failed[:min(len(failed), maxShown)] {
		problems = append(problems, fmt.Errorf("game %d: %s", report.Number, report.Error))
	}
	if len(failed) > maxShown {
		problems = append(problems, errors.New(`for the others, see the "error" field in the output`))
	}
	return errors.Join(problems...)
}
