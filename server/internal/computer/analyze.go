package computer

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/think"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

// maxAnalyses is the maximum number of pending analyses for one player.
const maxAnalyses = 4

// ErrTooManyAnalyses is returned if the player has too many pending analyses, or the queue is full.
var ErrTooManyAnalyses = errors.New("too many analyses")

// Analyze evaluates a position. It calls position only when the analysis is about to run. The analysis is queued
// together with the computer's moves against the same player, and shares their thinking time.
func (c *Computer) Analyze(ctx context.Context, player string, position func() *engine.Game) (bot.Analysis, error) {
	var analysis bot.Analysis
	done := make(chan error, 1)
	analyze := func(_ context.Context, sharers int, release func()) {
		defer release()
		err := ctx.Err()
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("the analysis panicked: %v\n%s", p, debug.Stack())
			}
			c.countAnalyses(player, -1)
			done <- err
		}()
		if err == nil {
			analysis, err = bot.Analyze(ctx, position(), max(1, think.DefaultTime/time.Duration(sharers)))
		}
	}
	if c.countAnalyses(player, 1) > maxAnalyses || !c.slow.add(player, analyze) {
		c.countAnalyses(player, -1)
		return bot.Analysis{}, ErrTooManyAnalyses
	}
	select {
	case err := <-done:
		return analysis, err
	case <-c.stopped:
		return bot.Analysis{}, jobs.ErrStopping
	case <-ctx.Done():
		return bot.Analysis{}, ctx.Err()
	}
}

// countAnalyses adds change to a player's number of pending analyses, and returns the new number. A canceled analysis
// still counts until it leaves the queue, so that a player cannot fill the queue by canceling calls.
func (c *Computer) countAnalyses(player string, change int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := c.analyses[player] + change
	c.analyses[player] = n
	if n == 0 {
		delete(c.analyses, player)
	}
	return n
}
