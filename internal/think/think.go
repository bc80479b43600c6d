// Package think is how the computer takes its turn in a match, on a server or
// offline: how long it thinks, and whether it moves or accepts a draw.
package think

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

const (
	// UsualTime is how long the computer thinks where it has time to spare.
	UsualTime = 400 * time.Millisecond
	// movesToCome is how many more moves the time on a clock is shared among.
	movesToCome = 20
)

// Time returns how long the side to move can afford to think.
func Time(game *match.Snapshot) time.Duration {
	allowed := UsualTime
	if deadline := game.Deadline(nil); !deadline.IsZero() {
		allowed = min(allowed, time.Until(deadline)/2)
	}
	if game.ClockRuns() {
		allowed = min(allowed, Share(game.TimeLeft(game.Turn()), game.Setup.Rules.Clock.Increment))
	}
	return allowed
}

// Share returns how much of what is left on a clock one move may take.
func Share(left, increment time.Duration) time.Duration { return left/movesToCome + increment/2 }

// A Search chooses a move, as bot.Player.Move does.
type Search func(bot.Player, context.Context, *engine.Game) (engine.Cell, error)

// Turn returns what the computer does, having thought for up to the time allowed.
func Turn(ctx context.Context, game *match.Snapshot, allowed time.Duration, search Search) (match.Command, error) {
	board := game.Board()
	if game.DrawOffer != engine.None {
		allowed /= 2
		if cannotWin(ctx, board, allowed) {
			return match.AcceptDraw{By: game.Seats.Holder(game.Turn()), Number: game.MoveCount + 1}, nil
		}
	}
	cell, err := search(bot.Player{Level: game.ComputerToMove(), ThinkTime: max(allowed, 1)}, ctx, board)
	return Move(game, cell), err
}

// Move returns the command by which the side to move marks a cell.
func Move(game *match.Snapshot, cell engine.Cell) match.Command {
	return match.Move{By: game.Seats.Holder(game.Turn()), Cell: cell, Number: game.MoveCount + 1}
}

// cannotWin reports whether the position is proved in time to be drawn, or lost for the side to move.
func cannotWin(ctx context.Context, board *engine.Game, allowed time.Duration) bool {
	if board.Rules().Size > 4 { // A smaller board is solved at once, so the answer need not hang on the clock.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, allowed)
		defer cancel()
	}
	result, err := bot.Solve(ctx, board)
	win := map[engine.Mark]engine.Status{engine.X: engine.XWon, engine.O: engine.OWon}[board.Turn()]
	return err == nil && result != win
}
