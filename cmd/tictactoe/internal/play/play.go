// Package play puts offline and networked games behind one interface, so that
// each screen is written once.
package play

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Position is a game at one moment, as the user sees it.
type Position struct {
	client.Game
	// At stands in for Rows, which the largest boards could not hold.
	At func(engine.Cell) engine.Mark
	// Side is the user's. It is None for a spectator, and for someone who
	// plays both, as Both then says.
	Side engine.Mark
	Both bool
	// Rematch is known only to a Watch that awaits one.
	Rematch Rematch
}

// A Rematch is where the game that follows a finished one stands.
type Rematch int

// These are the states, in the order in which they can come.
const (
	NoRematch       Rematch = iota
	RematchSent             // The user has offered it.
	RematchReceived         // The opponent has.
	RematchBegun
	RematchCalledOff
)

// Seen returns a networked game as the holder of a side sees it.
func Seen(g client.Game, side engine.Mark) Position {
	if side != engine.None && g.X.ID == g.O.ID {
		return Position{Game: g, At: g.At, Both: true}
	}
	return Position{Game: g, At: g.At, Side: side}
}

// Seated reports whether the user plays.
func (p Position) Seated() bool { return p.Both || p.Side != engine.None }

// MyTurn reports whether the user is to move.
func (p Position) MyTurn() bool { return p.Turn != engine.None && (p.Both || p.Turn == p.Side) }

// DrawOffered reports whether the user could accept a draw.
func (p Position) DrawOffered() bool { return p.MyTurn() && p.DrawOffer != engine.None }

// Connected reports whether a side's player is connected, if that is known.
func (p Position) Connected(side engine.Mark) (connected, known bool) {
	switch {
	case p.Presence == nil || p.Player(side).ID == "":
		return false, false
	case side == engine.X:
		return p.Presence.X, true
	default:
		return p.Presence.O, true
	}
}

// Illegal reports whether a refusal is of a move that would lose a strict game.
func Illegal(refusal error) bool {
	return errors.Is(refusal, engine.ErrOffBoard) ||
		errors.Is(refusal, engine.ErrOccupied) ||
		errors.Is(refusal, engine.ErrForbidden)
}

// Check refuses a move at a cell that is taken, forbidden or off the board, which in a strict
// game it would be fatal to send.
func (p Position) Check(c engine.Cell) error {
	switch {
	case !p.Rules.Strict:
		return nil
	case !notation.Default.On(p.Rules.Size).Contains(c):
		return fmt.Errorf("%v is %w", c, engine.ErrOffBoard)
	case p.At(c) != engine.None:
		return fmt.Errorf("%v is %w by %v", c, engine.ErrOccupied, p.At(c))
	case slices.Contains(p.ForbiddenCells, c):
		board, err := p.Position()
		if err != nil {
			return err
		}
		return board.Check(p.Turn, c) // Only the board can say which rule forbids it.
	default:
		return nil
	}
}

// A Game is one game, offline or on a server. Its methods may be called concurrently.
type Game interface {
	// Watch yields the position as it stands and each one after it, up to the
	// end of play or, with awaitRematch, until another game has begun or been called off.
	// On a server, it yields a position again when its deadline or its presence changes.
	Watch(ctx context.Context, awaitRematch bool) iter.Seq2[Position, error]
	// Move returns a position beside its refusal if that has lost a strict game.
	Move(ctx context.Context, from Position, cell engine.Cell, offerDraw bool) (Position, error)
	AcceptDraw(ctx context.Context, from Position) (Position, error)
	// Undo takes back the user's last move, and Save writes the game to a file, whose
	// name it returns. Both are for offline games, and say so for others.
	Undo(ctx context.Context, from Position) (Position, error)
	Save() (file string, err error)
	// Resign gives up a game that had started as of from. Otherwise it can only call it off.
	Resign(ctx context.Context, from Position) (Position, error)
	// Rematch offers or accepts the next game, and Decline turns it down or
	// withdraws it. That fails if the next game has begun.
	Rematch(ctx context.Context) (Game, error)
	Decline(ctx context.Context, finished Position) error
}

// Options are what a screen needs to know around a game.
type Options struct {
	// Connection is nil offline.
	Connection *Connection
	// Notice is something to tell the user as the game begins.
	Notice string
	// Invitation is the lines that tell how to fill the empty seat.
	Invitation []string
	// Resume returns the command that leads back to a game. It is nil where
	// there is no way back.
	Resume func(id string) string
	// OpenFile returns the command that goes on with a saved game, or replays one that is over.
	OpenFile func(file string, over bool) string
	Bell     *Bell
	// Once ends the full screen with the game, rather than waiting for a rematch.
	Once bool
	// NoComputer says that the server would refuse another game against the computer.
	NoComputer bool
}

// An Update is what Watch yields.
type Update struct {
	Position Position
	Err      error
}

// Updates runs Watch into a channel, which is closed when that ends.
func Updates(ctx context.Context, g Game, awaitRematch bool) <-chan Update {
	updates := make(chan Update)
	go func() {
		defer close(updates)
		for p, err := range g.Watch(ctx, awaitRematch) {
			select {
			case updates <- Update{p, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return updates
}
