package client

import (
	"context"
	"errors"
	"iter"
	"time"

	"google.golang.org/grpc/connectivity"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// seekInterval is how long one call waits for an opponent. A proxy would cut off
// one that waited much longer. The next call keeps its place, by its request id.
const seekInterval = 25 * time.Second

// FindMatch waits for a player who wants the same rules, and returns a seat in
// their started game. End ctx to stop waiting.
func (c *Client) FindMatch(ctx context.Context, rules Rules) (Seat, error) {
	req := &pb.FindMatchRequest{Rules: toRules(rules), RequestId: newRequestID()}
	for {
		// A deadline would have the server reset the call, and a proxy report that
		// as a failure, so the call is cancelled instead.
		wait, cancel := context.WithCancel(ctx)
		timer := time.AfterFunc(seekInterval, cancel)
		resp, err := call(wait, c, c.rpc.FindMatch, req)
		timer.Stop()
		cancel()
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return fromSeat(resp, err)
		}
		if c.conn.GetState() == connectivity.Ready {
			c.reportBack()
		}
	}
}

// Rematch offers or accepts another game after a win or a draw, with the marks
// swapped. To decline an offer, CallOff the game that Game.RematchID names.
func (c *Client) Rematch(ctx context.Context, id string) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.Rematch, &pb.RematchRequest{GameId: id}))
}

// A Filter chooses games to list.
type Filter int

// These are the filters.
const (
	OpenGames         Filter = iota + 1 // They are listed, and anyone may join them.
	LiveGames                           // They are listed, and being played.
	MyGames                             // The caller holds a seat in them.
	MyUnfinishedGames                   // They are the caller's, and have not ended.
)

// ListGames yields games, newest first, fetching pages as they are needed. An
// error is the last thing that it yields.
func (c *Client) ListGames(ctx context.Context, filter Filter) iter.Seq2[Game, error] {
	return paged(func(token string) ([]*pb.Game, string, error) {
		page, err := call(ctx, c, c.rpc.ListGames, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_Filter(narrow(int(filter))), PageToken: token})
		return page.GetGames(), page.GetNextPageToken(), err
	}, fromGame)
}
