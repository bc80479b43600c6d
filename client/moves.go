package client

import (
	"context"
	"crypto/rand"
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
}

// CreateGame creates a game with the caller seated.
func (c *Client) CreateGame(ctx context.Context, o GameOptions) (Seat, error) {
	return c.CreateGameFrom(ctx, o, nil)
}

// CreateGameFrom is CreateGame with some moves already made, X's first. They must
// be legal and leave the game going, and do not go with Rules.FairOpening.
func (c *Client) CreateGameFrom(ctx context.Context, o GameOptions, opening []engine.Cell) (Seat, error) {
	req := &pb.CreateGameRequest{Rules: toRules(o.Rules), Mark: pb.Mark(o.Mark), Listed: o.Listed, RequestId: newRequestID()}
	if o.Computer != 0 {
		req.Opponent = &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel(narrow(int(o.Computer)))}
	} else if o.BothSides {
		req.Opponent = &pb.CreateGameRequest_BothSides{BothSides: true}
	}
	req.Opening = toCells(opening)
	return fromSeat(call(ctx, c, c.rpc.CreateGame, req))
}

// newRequestID begins with the time, which keeps the server's index of them cheap.
func newRequestID() string { return strconv.FormatInt(time.Now().UnixMilli(), 36) + rand.Text()[:16] }

// JoinGame takes the open seat of a game, or returns the one that the caller
// already holds.
func (c *Client) JoinGame(ctx context.Context, id string) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.JoinGame, &pb.JoinGameRequest{GameId: id}))
}

// Move answers the position in game by marking a cell, and returns the game
// just after. However often it has to be sent, the move is made at most once,
// and if the game has seen other moves since, it fails with ErrStaleMove.
func (c *Client) Move(ctx context.Context, game Game, cell engine.Cell) (Game, error) {
	return c.move(ctx, game, cell, false)
}

// MoveOfferingDraw is Move with an offer of a draw, which the opponent declines by moving.
func (c *Client) MoveOfferingDraw(ctx context.Context, game Game, cell engine.Cell) (Game, error) {
	return c.move(ctx, game, cell, true)
}

func (c *Client) move(ctx context.Context, game Game, cell engine.Cell, offerDraw bool) (Game, error) {
	req := toMove(game, cell)
	req.OfferDraw = offerDraw
	resp, err := call(ctx, c, c.rpc.Move, req)
	return fromGame(resp.GetGame()), err
}

// AcceptDraw ends a game as the draw that is on offer in it. If the game has seen
// other moves since, it fails with ErrStaleMove.
func (c *Client) AcceptDraw(ctx context.Context, game Game) (Game, error) {
	resp, err := call(ctx, c, c.rpc.AcceptDraw, &pb.AcceptDrawRequest{GameId: game.ID, MoveNumber: narrow(game.MoveCount + 1)})
	return fromGame(resp.GetGame()), err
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

// Game returns a game as it stands.
func (c *Client) Game(ctx context.Context, id string) (Game, error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id})
	return fromGame(resp.GetGame()), err
}

// History returns a game as it stands, and its moves in order.
func (c *Client) History(ctx context.Context, id string) (game Game, moves []engine.Move, err error) {
	game, timed, err := c.TimedHistory(ctx, id)
	for _, t := range timed {
		moves = append(moves, t.Move)
	}
	return game, moves, err
}

// A TimedMove is a move, and how long its player took. One of an opening took no time.
type TimedMove struct {
	Move engine.Move
	Took time.Duration
}

// TimedHistory is History with how long each move took.
func (c *Client) TimedHistory(ctx context.Context, id string) (game Game, moves []TimedMove, err error) {
	resp, err := call(ctx, c, c.rpc.GetStatus, &pb.GetStatusRequest{GameId: id, IncludeMoves: true})
	for i, ply := range resp.GetMoves() {
		moves = append(moves, TimedMove{Move: fromPly(ply)})
		if i < len(resp.GetMoveTimes()) { // An older server tells no times.
			moves[i].Took = resp.GetMoveTimes()[i].AsDuration()
		}
	}
	return fromGame(resp.GetGame()), moves, err
}
