package client

import (
	"context"
	"crypto/rand"
	"errors"

	"google.golang.org/grpc"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// SignUp creates a player, and the client acts as that player from then on. To act as the same player later, save
// the result of [Client.Token] and pass it in Config.Token.
func (c *Client) SignUp(ctx context.Context, name string) (Player, error) {
	req := &pb.CreatePlayerRequest{Name: name, SignupCode: c.signupCode, RetrySecret: rand.Text()}
	resp, err := call(ctx, c, c.rpc.CreatePlayer, req)
	if err != nil {
		return Player{}, err
	}
	c.token.Store(new(resp.GetToken()))
	return fromPlayer(resp.GetPlayer()), nil
}

// Token returns the secret token of the player that the client acts as.
func (c *Client) Token() string { return *c.token.Load() }

// Player returns the player that the client acts as.
func (c *Client) Player(ctx context.Context) (Player, error) {
	resp, err := call(ctx, c, c.rpc.GetPlayer, &pb.GetPlayerRequest{})
	return fromPlayer(resp.GetPlayer()), err
}

// RenamePlayer changes the player's name. Games in which the player already has a seat keep the old name.
func (c *Client) RenamePlayer(ctx context.Context, name string) (Player, error) {
	resp, err := call(ctx, c, c.rpc.RenamePlayer, &pb.RenamePlayerRequest{Name: name})
	return fromPlayer(resp.GetPlayer()), err
}

// ReplaceToken gives the player a new token and revokes all of their other tokens. This client's calls and watches
// continue with the new token.
//
// If save is not nil, ReplaceToken first calls it to store the new token. The old token stays valid until save has
// returned nil, so a failure cannot lock the player out.
func (c *Client) ReplaceToken(ctx context.Context, save func(token string) error) error {
	resp, err := call(ctx, c, c.rpc.ReplaceToken, &pb.ReplaceTokenRequest{})
	if err == nil && save != nil {
		err = save(resp.GetToken())
	}
	if err != nil {
		return err
	}
	c.token.Store(new(resp.GetToken()))
	_, err = c.Player(ctx) // The first use of the new token revokes the others.
	return err
}

// DeletePlayer deletes the player and revokes their token. Within seconds, the server resigns their games and
// erases their name. Opponents keep the games.
func (c *Client) DeletePlayer(ctx context.Context) error {
	attempts := 0
	countAttempts := func(
		ctx context.Context, req *pb.DeletePlayerRequest, options ...grpc.CallOption,
	) (*pb.DeletePlayerResponse, error) {
		attempts++
		return c.rpc.DeletePlayer(ctx, req, options...)
	}
	_, err := call(ctx, c, countAttempts, &pb.DeletePlayerRequest{})
	if e, ok := errors.AsType[*Error](err); ok && e.playerDeleted && attempts > 1 {
		return nil // An earlier attempt took effect, and its reply was lost.
	}
	return err
}
