package bridge

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/think"
)

// Computer returns a Chooser that uses the built-in computer, which supports all rules. If moveTime is zero, the
// computer thinks for as long as it would on a server. Otherwise it thinks for at most moveTime.
func Computer(level bot.Level, moveTime time.Duration) client.Chooser {
	return func(ctx context.Context, game client.Game) (engine.Cell, error) {
		board, err := game.Position()
		if err != nil {
			return engine.Cell{}, err
		}
		deadline, _ := ctx.Deadline()
		allowed := min(cmp.Or(moveTime, think.DefaultTime), time.Until(deadline)/2)
		if game.ClockRunning {
			allowed = min(allowed, think.MoveBudget(game.TimeLeft(game.Turn), game.Rules.Clock.Increment))
		}
		// The deadline includes a safety margin, so a move that is slightly late might still arrive in time. Only
		// cancellation discards the search.
		thinking, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		stop := context.AfterFunc(ctx, func() {
			if errors.Is(ctx.Err(), context.Canceled) {
				cancel()
			}
		})
		defer stop()
		return bot.Player{Level: level, ThinkTime: max(allowed, 1)}.Move(thinking, board)
	}
}
