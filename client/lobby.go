package client

import (
	"context"
	"iter"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// FindMatch waits for a player who wants the same rules, and returns a seat in
// their started game. End ctx to stop waiting.
func (c *Client) FindMatch(ctx context.Context, rules Rules) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.FindMatch, &pb.FindMatchRequest{Rules: toRules(rules), RequestId: newRequestID()}))
}

// Rematch offers or accepts another game after a win or a draw, with the marks
// swapped. To decline an offer, Resign the game that Game.RematchID names.
func (c *Client) Rematch(ctx context.Context, id string) (Seat, error) {
	return fromSeat(call(ctx, c, c.rpc.Rematch, &pb.RematchRequest{GameId: id}))
}

// A Filter chooses games to list.
type Filter int

// The filters.
const (
	OpenGames         Filter = iota + 1 // listed games that anyone may join
	LiveGames                           // listed games being played
	MyGames                             // all in which the caller holds a seat
	MyUnfinishedGames                   // those of them that have not ended
)

// ListGames yields games, newest first, fetching pages as they are needed. An
// error is the last thing that it yields.
func (c *Client) ListGames(ctx context.Context, filter Filter) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		req := &pb.ListGamesRequest{Filter: pb.ListGamesRequest_Filter(narrow(int(filter)))}
		for {
			page, err := call(ctx, c, c.rpc.ListGames, req)
			if err != nil {
				yield(Game{}, err)
				return
			}
			for _, game := range page.GetGames() {
				if !yield(fromGame(game), nil) {
					return
				}
			}
			if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
				return
			}
		}
	}
}
