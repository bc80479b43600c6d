package client

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A Seat is a snapshot of a game and the side that the caller plays in it. With Swap2, the caller can have the other
// side in a later snapshot; see [Game.SideOf].
type Seat struct {
	Game Game
	Mark engine.Mark
}

// GameOptions describe a game to create. The zero value is a game of tic-tac-toe in which the caller plays X and
// waits for another player to join.
type GameOptions struct {
	Rules Rules
	// Mark is the caller's side. None means X. With Swap2, the player who starts as X is the opener.
	Mark engine.Mark
	// Computer, if nonzero, makes the computer the opponent and sets its level.
	Computer bot.Level
	// BothSides makes the caller play both sides. It is ignored if Computer is set.
	BothSides bool
	// Listed shows the game to everyone in ListGames.
	Listed bool
	// Opening holds the moves to place before play starts, beginning with X's. They must be legal and must not end
	// the game. Opening cannot be combined with Rules.FairOpening or Rules.OpeningRule.
	Opening []engine.Cell
}

// CreateGame creates a game and returns the caller's seat in it.
func (c *Client) CreateGame(ctx context.Context, o GameOptions) (Seat, error) {
	req := &pb.CreateGameRequest{
		Rules: toRules(o.Rules), Mark: pb.Mark(o.Mark), Listed: o.Listed, Opening: toCells(o.Opening),
		RequestId: newRequestID(),
	}
	if o.Computer != 0 {
		req.Opponent = &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel(narrow(int(o.Computer)))}
	} else if o.BothSides {
		req.Opponent = &pb.CreateGameRequest_BothSides{BothSides: true}
	}
	return fromSeat(call(ctx, c, c.rpc.CreateGame, req))
}

// newRequestID returns a unique request ID. It begins with the current time, so that new IDs are close together in the
// server's index of request IDs, which makes inserts cheap.
func newRequestID() string { return strconv.FormatInt(time.Now().UnixMilli(), 36) + rand.Text()[:16] }

// JoinGame takes the open seat in a game. If the caller already has a seat in the game, it returns that seat.
func (c *Client) JoinGame(ctx context.Context, id string) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.JoinGame, &pb.JoinGameRequest{GameId: id}))
}

// A MoveOption is an option for [Client.Move].
type MoveOption func(*pb.MoveRequest)

// WithDrawOffer offers a draw with the move if offer is true. The opponent accepts with [Client.AcceptDraw], or
// declines by moving.
func WithDrawOffer(offer bool) MoveOption {
	return func(req *pb.MoveRequest) { req.OfferDraw = offer }
}

// Move plays cell as the next move in the given snapshot of a game, and returns the snapshot immediately after the
// move. The move is made at most once, even if the call is retried. If other moves have been made since the
// snapshot, Move fails with [ErrStaleMove].
func (c *Client) Move(ctx context.Context, game Game, cell engine.Cell, options ...MoveOption) (Game, error) {
	req := toMove(game, cell)
	for _, apply := range options {
		apply(req)
	}
	resp, err := call(ctx, c, c.rpc.Move, req)
	return fromReply(resp.GetGame(), game), err
}

// AcceptDraw accepts the draw offer in the given snapshot, which ends the game. If other moves have been made since
// the snapshot, it fails with [ErrStaleMove].
func (c *Client) AcceptDraw(ctx context.Context, game Game) (Game, error) {
	req := &pb.AcceptDrawRequest{GameId: game.ID, MoveNumber: narrow(game.MoveCount + 1)}
	resp, err := call(ctx, c, c.rpc.AcceptDraw, req)
	return fromReply(resp.GetGame(), game), err
}

// Resign resigns a game, so that the opponent wins. If the game has not started, Resign cancels it.
func (c *Client) Resign(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id})
	return fromGame(resp.GetGame()), err
}

// ReportFailure resigns a game because the caller's program has crashed, hung or rejected the game. The game's
// Ending is then [ByProgramFailure].
func (c *Client) ReportFailure(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id, ProgramFailed: true})
	return fromGame(resp.GetGame()), err
}

// CallOff cancels a game that has not started, or declines a rematch. Unlike Resign, it never loses a game: if the
// game has started, it fails with [ErrGameFull].
func (c *Client) CallOff(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id, OnlyIfWaiting: true})
	return fromGame(resp.GetGame()), err
}

// Game returns the current snapshot of a game, without its Moves.
func (c *Client) Game(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id})
	return fromGame(resp.GetGame()), err
}

// A TimedMove is a move and the time that its player took. Took is zero for the moves of an opening.
type TimedMove struct {
	engine.Move
	Took time.Duration
}

// History returns the current snapshot of a game, including its Moves, and the same moves with their times.
func (c *Client) History(ctx context.Context, id string) (Game, []TimedMove, error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id, IncludeMoves: true})
	if err != nil {
		return Game{}, nil, err
	}
	plies, times := resp.GetMoves(), resp.GetMoveTimes()
	if len(times) != len(plies) {
		return Game{}, nil, fmt.Errorf("the server sent %d moves but %d move times", len(plies), len(times))
	}
	game := fromGame(resp.GetGame())
	game.Moves = fromPlies(plies)
	for _, took := range resp.GetStepTimes() {
		game.StepTimes = append(game.StepTimes, took.AsDuration())
	}
	var timed []TimedMove
	for i, move := range game.Moves {
		timed = append(timed, TimedMove{Move: move, Took: times[i].AsDuration()})
	}
	return game, timed, nil
}
