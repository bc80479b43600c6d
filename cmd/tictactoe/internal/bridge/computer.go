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
	return decideLocally(ctx, c, game, bot.Player.Move)
}

// Opening is localrun.Player's Opening.
func (c Computer) Opening(ctx context.Context, game *match.Snapshot) (engine.Swap2Action, time.Duration, error) {
	return decideLocally(ctx, c, game, bot.Player.Swap2)
}

// Choose is a client.Chooser.
func (c Computer) Choose(ctx context.Context, game client.Game) (engine.Cell, error) {
	return decideRemotely(ctx, c, game, bot.Player.Move)
}

// ChooseOpening is a client.OpeningChooser.
func (c Computer) ChooseOpening(ctx context.Context, game client.Game) (engine.Swap2Action, error) {
	return decideRemotely(ctx, c, game, bot.Player.Swap2)
}

// A decision is a method of bot.Player that plays a turn.
type decision[T any] func(bot.Player, context.Context, *engine.Game) (T, error)

// decideLocally plays a turn of a local run, and measures its time.
func decideLocally[T any](
	ctx context.Context, c Computer, game *match.Snapshot, decide decision[T],
) (answer T, took time.Duration, err error) {
	board := game.Board()
	clocks := clocksOf(game)
	began := time.Now()
	answer, err = decide(c.player(clocks, turnTime(clocks)), ctx, board)
	return answer, time.Since(began), err
}

// decideRemotely plays a turn on a server, by ctx's deadline.
func decideRemotely[T any](
	ctx context.Context, c Computer, game client.Game, decide decision[T],
) (answer T, err error) {
	board, err := game.Position()
	if err != nil {
		return answer, err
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
	return decide(c.player(game, time.Until(deadline)), thinking, board)
}
