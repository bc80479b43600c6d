package bridge

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
)

// A Computer is the built-in computer, which supports all rules.
type Computer struct {
	Level bot.Level
	// MoveTime is the maximum thinking time. If it is zero, the computer thinks for as long as it would on a server.
	MoveTime time.Duration
}

// MoveLimit returns the longest time for which the computer thinks about a move that is needed within the given
// duration.
func (c Computer) MoveLimit(within time.Duration) time.Duration {
	return min(cmp.Or(c.MoveTime, think.DefaultTime), within/2)
}

// player returns the computer for a turn whose move is needed within the given duration.
func (c Computer) player(game client.Game, within time.Duration) bot.Player {
	allowed := c.MoveLimit(within)
	if game.ClockRunning {
		allowed = min(allowed, think.MoveBudget(game.TimeLeft(game.Turn), game.Rules.Clock.Increment))
	}
	return bot.Player{Level: c.Level, ThinkTime: max(allowed, 1)}
}

// Move is localrun.Player's Move.
func (c Computer) Move(ctx context.Context, game *match.Snapshot) (engine.Cell, time.Duration, error) {
	board := game.Board()
	clocks, allowed := clocksOf(game)
	began := time.Now()
	cell, err := c.player(clocks, allowed).Move(ctx, board)
	return cell, time.Since(began), err
}

// Choose is a client.Chooser.
func (c Computer) Choose(ctx context.Context, game client.Game) (engine.Cell, error) {
	board, err := game.Position()
	if err != nil {
		return engine.Cell{}, err
	}
	deadline, _ := ctx.Deadline()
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
	return c.player(game, time.Until(deadline)).Move(thinking, board)
}
