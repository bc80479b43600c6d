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

// cancelTimeout is how long FindMatch may take to cancel its search, after its context has ended.
const cancelTimeout = 2 * time.Second

// FindMatch waits for a player who wants the same rules, and returns a seat in their started game.
//
// End ctx to stop waiting. FindMatch then cancels the search on the server, for which it allows two seconds.
// If an opponent was found just before, it returns the seat and no error, since that game has started.
func (c *Client) FindMatch(ctx context.Context, rules Rules) (Seat, error) {
	if err := ctx.Err(); err != nil {
		return Seat{}, err
	}
	req := &pb.FindMatchRequest{Rules: toRules(rules), RequestId: newRequestID()}
	seat, err := c.seek(ctx, req)
	if err == nil || ctx.Err() == nil {
		return seat, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	// If this fails, hanging up has still stopped the search, but a game made just before goes unreported.
	// That game is canceled when this player's first move times out.
	resp, _ := call(ctx, c, c.rpc.CancelFindMatch, &pb.CancelFindMatchRequest{RequestId: req.GetRequestId()})
	if resp.GetGame() != nil {
		return fromSeat(resp, nil)
	}
	return Seat{}, err
}

// seek renews a search until it has an answer, or ctx ends.
func (c *Client) seek(ctx context.Context, req *pb.FindMatchRequest) (Seat, error) {
	for {
		// A deadline would have the server reset the call, and a proxy report that
		// as a failure, so the call is canceled instead.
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
