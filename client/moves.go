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

// A Seat is a side in a game.
type Seat struct {
	Game Game
	Mark engine.Mark
}

// GameOptions describe a game to create. The zero value is tic-tac-toe as X,
// against whoever joins.
type GameOptions struct {
	Rules Rules
	// Mark is the caller's side. None means X.
	Mark engine.Mark
	// Computer, unless zero, makes the server the opponent.
	Computer bot.Level
	// BothSides makes the caller their own opponent, unless the computer is.
	BothSides bool
	// Listed shows the game to everyone in ListGames.
	Listed bool
	// Opening is moves to start from, X's first. They must be legal and must not end the game.
	// It cannot be combined with Rules.FairOpening.
	Opening []engine.Cell
}

// CreateGame creates a game with the caller seated.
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

// newRequestID begins with the time, which keeps the server's index of them cheap.
func newRequestID() string { return strconv.FormatInt(time.Now().UnixMilli(), 36) + rand.Text()[:16] }

// JoinGame takes the open seat of a game, or returns the one that the caller
// already holds.
func (c *Client) JoinGame(ctx context.Context, id string) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.JoinGame, &pb.JoinGameRequest{GameId: id}))
}

// A MoveOption adds something to a move.
type MoveOption func(*pb.MoveRequest)

// WithDrawOffer makes a move offer a draw if offer is true. The opponent declines by moving.
func WithDrawOffer(offer bool) MoveOption {
	return func(req *pb.MoveRequest) { req.OfferDraw = offer }
}

// Move answers the position in game by marking a cell, and returns the game
// just after. However often it has to be sent, the move is made at most once,
// and if the game has seen other moves since, it fails with ErrStaleMove.
func (c *Client) Move(ctx context.Context, game Game, cell engine.Cell, options ...MoveOption) (Game, error) {
	req := toMove(game, cell)
	for _, apply := range options {
		apply(req)
	}
	resp, err := call(ctx, c, c.rpc.Move, req)
	return fromReply(resp.GetGame(), game), err
}

// AcceptDraw ends a game as the draw that is on offer in it. If the game has seen
// other moves since, it fails with ErrStaleMove.
func (c *Client) AcceptDraw(ctx context.Context, game Game) (Game, error) {
	req := &pb.AcceptDrawRequest{GameId: game.ID, MoveNumber: narrow(game.MoveCount + 1)}
	resp, err := call(ctx, c, c.rpc.AcceptDraw, req)
	return fromReply(resp.GetGame(), game), err
}

// Resign gives a game to the opponent, or calls off one that has not started.
func (c *Client) Resign(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id})
	return fromGame(resp.GetGame()), err
}

// ReportFailure resigns a game because the caller's program has crashed, hung or rejected it.
// The game then ends ByProgramFailure.
func (c *Client) ReportFailure(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id, ProgramFailed: true})
	return fromGame(resp.GetGame()), err
}

// CallOff calls off a game that has not started, or declines a rematch. Unlike
// Resign it cannot lose a game: once that has started, it fails with ErrGameFull.
func (c *Client) CallOff(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.Resign, &pb.ResignRequest{GameId: id, OnlyIfWaiting: true})
	return fromGame(resp.GetGame()), err
}

// Game returns a game as it stands, without its Moves.
func (c *Client) Game(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id})
	return fromGame(resp.GetGame()), err
}

// A TimedMove is a move, and how long its player took. A move of an opening took no time.
type TimedMove struct {
	engine.Move
	Took time.Duration
}

// History returns a game as it stands, with its Moves, and the same moves with their times.
func (c *Client) History(ctx context.Context, id string) (Game, []TimedMove, error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id, IncludeMoves: true})
	if err != nil {
		return Game{}, nil, err
	}
	plies, times := resp.GetMoves(), resp.GetMoveTimes()
	if len(times) != len(plies) {
		err := fmt.Errorf("the server needs an upgrade: it sent %d moves but %d move times", len(plies), len(times))
		return Game{}, nil, err
	}
	game := fromGame(resp.GetGame())
	game.Moves = fromPlies(plies)
	var timed []TimedMove
	for i, move := range game.Moves {
		timed = append(timed, TimedMove{Move: move, Took: times[i].AsDuration()})
	}
	return game, timed, nil
}
