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

// maxAnalyses is how many a player may be waiting for.
const maxAnalyses = 4

// ErrTooManyAnalyses means that there is no room in the queue for another of a player's.
var ErrTooManyAnalyses = errors.New("too many analyses")

// Analyze returns the view of a position, which is set up only when its turn comes. It waits
// in the queue with the computer's moves against the same player, and shares their time.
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
			analysis, err = bot.Analyze(ctx, position(), max(1, think.UsualTime/time.Duration(sharers)))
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

// countAnalyses changes the number that a player has in the queue, and returns it. One whose
// caller has hung up counts until it has left the queue, so that nobody can fill that.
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
