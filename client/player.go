package client

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// SignUp creates a player, as whom the client acts from now on. To be that
// player again later, keep Token.
func (c *Client) SignUp(ctx context.Context, name string) (Player, error) {
	resp, err := call(ctx, c, c.rpc.CreatePlayer, &pb.CreatePlayerRequest{Name: name, SignupCode: c.signupCode})
	if err != nil {
		return Player{}, err
	}
	c.token.Store(new(resp.GetToken()))
	return fromPlayer(resp.GetPlayer()), nil
}

// Token returns the secret of the player as whom the client acts.
func (c *Client) Token() string { return *c.token.Load() }

// Player returns the player as whom the client acts.
func (c *Client) Player(ctx context.Context) (Player, error) {
	resp, err := call(ctx, c, c.rpc.GetPlayer, &pb.GetPlayerRequest{})
	return fromPlayer(resp.GetPlayer()), err
}

// RenamePlayer changes the player's name for the seats that they take from now on.
func (c *Client) RenamePlayer(ctx context.Context, name string) (Player, error) {
	resp, err := call(ctx, c, c.rpc.RenamePlayer, &pb.RenamePlayerRequest{Name: name})
	return fromPlayer(resp.GetPlayer()), err
}

// ReplaceToken gives the player a new token, and ends all their others. This
// client's calls and watches go on under the new one.
//
// It first calls keep, unless that is nil, to store the new token. The old one works
// until keep has returned nil, so no failure can lock the player out.
func (c *Client) ReplaceToken(ctx context.Context, keep func(token string) error) error {
	resp, err := call(ctx, c, c.rpc.ReplaceToken, &pb.ReplaceTokenRequest{})
	if err == nil && keep != nil {
		err = keep(resp.GetToken())
	}
	if err != nil {
		return err
	}
	c.token.Store(new(resp.GetToken()))
	_, err = c.Player(ctx) // The first use of a token is what ends the others.
	return err
}

// DeletePlayer ends the player's token. Within seconds the server resigns their
// games and erases their name. Opponents keep the games.
func (c *Client) DeletePlayer(ctx context.Context) error {
	attempts := 0
	_, err := call(ctx, c, func(ctx context.Context, req *pb.DeletePlayerRequest, options ...grpc.CallOption) (*pb.DeletePlayerResponse, error) {
		attempts++
		return c.rpc.DeletePlayer(ctx, req, options...)
	}, &pb.DeletePlayerRequest{})
	if e, ok := errors.AsType[*Error](err); ok && e.playerDeleted && attempts > 1 {
		return nil // An earlier attempt took effect, and its reply was lost.
	}
	return err
}
