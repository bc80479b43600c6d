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

// Computer returns a Chooser that asks our own computer, by any rules. It thinks as it
// does on a server or, unless moveTime is zero, for up to that long.
func Computer(level bot.Level, moveTime time.Duration) client.Chooser {
	return func(ctx context.Context, game client.Game) (engine.Cell, error) {
		board, err := game.Position()
		if err != nil {
			return engine.Cell{}, err
		}
		deadline, _ := ctx.Deadline()
		allowed := min(cmp.Or(moveTime, think.UsualTime), time.Until(deadline)/2)
		if game.ClockRunning {
			allowed = min(allowed, think.Share(game.TimeLeft(game.Turn), game.Rules.Clock.Increment))
		}
		if errors.Is(ctx.Err(), context.DeadlineExceeded) { // A move at once may yet be in time.
			ctx = context.WithoutCancel(ctx)
		}
		return bot.Player{Level: level, ThinkTime: max(allowed, 1)}.Move(ctx, board)
	}
}
