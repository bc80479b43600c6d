package client

import (
	"context"
	"errors"
	"iter"
	"time"

	"google.golang.org/grpc/connectivity"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// findMatchInterval is how long one FindMatch RPC waits for an opponent. It is short because a proxy would close a
// call that waited much longer. The next RPC has the same request ID, so the player keeps their position in the queue.
const findMatchInterval = 25 * time.Second

// cancelTimeout is how long FindMatch may spend canceling its matchmaking request after its context is done.
const cancelTimeout = 2 * time.Second

// FindMatch waits for a random opponent who requests the same rules, and returns the caller's seat in the started
// game.
//
// To stop waiting, cancel ctx. FindMatch then cancels the matchmaking request on the server, which can take up to
// two seconds. If an opponent was found just before, the game has already started, so FindMatch returns the seat
// and a nil error.
func (c *Client) FindMatch(ctx context.Context, rules Rules) (Seat, error) {
	if err := ctx.Err(); err != nil {
		return Seat{}, err
	}
	req := &pb.FindMatchRequest{Rules: toRules(rules), RequestId: newRequestID()}
	seat, err := c.waitForMatch(ctx, req)
	if err == nil || ctx.Err() == nil {
		return seat, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	// The error of CancelFindMatch is ignored, because canceling the FindMatch RPC has already stopped the matchmaking.
	// After an error, the caller does not learn of a game that was created just before. The server cancels such a game
	// when the caller's first move times out.
	resp, _ := call(ctx, c, c.rpc.CancelFindMatch, &pb.CancelFindMatchRequest{RequestId: req.GetRequestId()})
	if resp.GetGame() != nil {
		return fromSeat(resp, nil)
	}
	return Seat{}, err
}

// waitForMatch repeats the FindMatch RPC until the server answers or ctx is done.
func (c *Client) waitForMatch(ctx context.Context, req *pb.FindMatchRequest) (Seat, error) {
	for {
		// Cancel the call instead of setting a deadline. At a deadline the server would reset the stream, and a
		// proxy would report that as a failure.
		wait, cancel := context.WithCancel(ctx)
		timer := time.AfterFunc(findMatchInterval, cancel)
		resp, err := call(wait, c, c.rpc.FindMatch, req)
		timer.Stop()
		cancel()
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			return fromSeat(resp, err)
		}
		if c.link.current().GetState() == connectivity.Ready {
			c.availability.restored(nil)
		}
	}
}

// MatchmakingQueue returns the rules for which other players are waiting in FindMatch, longest wait first. To play one
// of those players, call FindMatch with the same rules. The result can be up to a second old.
func (c *Client) MatchmakingQueue(ctx context.Context) ([]Rules, error) {
	resp, err := call(ctx, c, c.rpc.GetMatchmakingQueue, &pb.GetMatchmakingQueueRequest{})
	var queue []Rules
	for _, rules := range resp.GetRules() {
		queue = append(queue, fromRules(rules))
	}
	return queue, err
}

// MaxRematchOffers is the number of rematches that can be offered after one game.
const MaxRematchOffers = 5

// A RematchOption is an option for [Client.Rematch].
type RematchOption func(*pb.RematchRequest)

// WithCanceledRematch makes a new offer in place of the canceled rematch with the given ID. It has no effect if that
// rematch is not canceled or has already been replaced, so if both players offer again, they get the same game.
func WithCanceledRematch(id string) RematchOption {
	return func(req *pb.RematchRequest) { req.ReplacesGameId = id }
}

// Rematch offers or accepts another game after a win or a draw, with the sides swapped. id is the ID of the
// finished game. To decline or withdraw an offer, pass that game's RematchID to [Client.CallOff].
//
// If the latest offer has been canceled, Rematch fails with [ErrGameOver]. To offer again, up to [MaxRematchOffers]
// times in all, use [WithCanceledRematch].
func (c *Client) Rematch(ctx context.Context, id string, options ...RematchOption) (Seat, error) {
	req := &pb.RematchRequest{GameId: id}
	for _, apply := range options {
		apply(req)
	}
	return fromSeat(call(ctx, c, c.rpc.Rematch, req))
}

// A Filter selects the games that ListGames yields.
type Filter int

// The filters for ListGames.
const (
	OpenGames         Filter = iota + 1 // Listed games that anyone may join.
	LiveGames                           // Listed games that are being played.
	MyGames                             // Games in which the caller has a seat.
	MyUnfinishedGames                   // The caller's games that have not ended.
)

// ListGames yields games, newest first, and fetches pages as they are needed. The sequence ends after an error.
func (c *Client) ListGames(ctx context.Context, filter Filter) iter.Seq2[Game, error] {
	return paged(func(token string) ([]*pb.Game, string, error) {
		req := &pb.ListGamesRequest{Filter: pb.ListGamesRequest_Filter(narrow(int(filter))), PageToken: token}
		page, err := call(ctx, c, c.rpc.ListGames, req)
		return page.GetGames(), page.GetNextPageToken(), err
	}, fromGame)
}
