package client

import (
	"context"
	"iter"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Admin makes the calls of a server's operator.
type Admin struct {
	client *Client
	rpc    pb.AdminClient
}

// Admin returns the operator's calls. They need the operator's secret as Config.Token.
func (c *Client) Admin() Admin { return Admin{c, pb.NewAdminClient(c.conn)} }

// An Account is what the operator may know of a player.
type Account struct {
	Player  Player
	Created time.Time
	// GameCount counts their games that are stored, and UnfinishedGameCount those that have not ended.
	GameCount, UnfinishedGameCount int
}

// FindPlayers yields the player whose id is the query, or else those whose names
// hold it, the latest to sign up first. An error is the last thing that it yields.
func (a Admin) FindPlayers(ctx context.Context, query string) iter.Seq2[Account, error] {
	return paged(func(token string) ([]*pb.Account, string, error) {
		page, err := call(ctx, a.client, a.rpc.FindPlayers, &pb.FindPlayersRequest{Query: query, PageToken: token})
		return page.GetAccounts(), page.GetNextPageToken(), err
	}, func(w *pb.Account) Account {
		return Account{fromPlayer(w.GetPlayer()), fromTime(w.GetCreateTime()), int(w.GetGameCount()), int(w.GetUnfinishedGameCount())}
	})
}

// FindGames yields a player's games, or everyone's for an empty id, as ListGames does.
func (a Admin) FindGames(ctx context.Context, playerID string) iter.Seq2[Game, error] {
	return paged(func(token string) ([]*pb.Game, string, error) {
		page, err := call(ctx, a.client, a.rpc.FindGames, &pb.FindGamesRequest{PlayerId: playerID, PageToken: token})
		return page.GetGames(), page.GetNextPageToken(), err
	}, fromGame)
}

// RemovePlayer does to a player what Client.DeletePlayer does.
func (a Admin) RemovePlayer(ctx context.Context, playerID string) error {
	_, err := call(ctx, a.client, a.rpc.RemovePlayer, &pb.RemovePlayerRequest{PlayerId: playerID})
	return err
}
