package client

import (
	"context"
	"iter"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Admin provides the calls that are reserved for a server's operator.
type Admin struct {
	client *Client
	rpc    pb.AdminClient
}

// Admin returns the operator's API. To use it, set Config.Token to the server's admin secret.
func (c *Client) Admin() Admin { return Admin{c, pb.NewAdminClient(c.link)} }

// An Account is the information about a player that is available to the operator.
type Account struct {
	Player  Player
	Created time.Time
	// GameCount is the number of the player's games that are stored on the server. UnfinishedGameCount is the
	// number of those games that have not ended.
	GameCount, UnfinishedGameCount int
}

// FindPlayers yields the player whose ID equals query. If there is no such player, it yields the players whose
// names contain query, most recent signup first. The sequence ends after an error.
func (a Admin) FindPlayers(ctx context.Context, query string) iter.Seq2[Account, error] {
	return paged(func(token string) ([]*pb.Account, string, error) {
		page, err := call(ctx, a.client, a.rpc.FindPlayers, &pb.FindPlayersRequest{Query: query, PageToken: token})
		return page.GetAccounts(), page.GetNextPageToken(), err
	}, func(w *pb.Account) Account {
		return Account{
			Player:              fromPlayer(w.GetPlayer()),
			Created:             fromTime(w.GetCreateTime()),
			GameCount:           int(w.GetGameCount()),
			UnfinishedGameCount: int(w.GetUnfinishedGameCount()),
		}
	})
}

// FindGames yields a player's games, or all games if playerID is empty, newest first. The sequence ends after an
// error.
func (a Admin) FindGames(ctx context.Context, playerID string) iter.Seq2[Game, error] {
	return paged(func(token string) ([]*pb.Game, string, error) {
		page, err := call(ctx, a.client, a.rpc.FindGames, &pb.FindGamesRequest{PlayerId: playerID, PageToken: token})
		return page.GetGames(), page.GetNextPageToken(), err
	}, fromGame)
}

// RemovePlayer deletes a player, with the same effects as [Client.DeletePlayer].
func (a Admin) RemovePlayer(ctx context.Context, playerID string) error {
	_, err := call(ctx, a.client, a.rpc.RemovePlayer, &pb.RemovePlayerRequest{PlayerId: playerID})
	return err
}
