package client_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestDeletePlayerFailsIfTokenIsReplacedBeforeRetry(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	var otherDevice *client.Client
	loseFirstAttempt := func(
		ctx context.Context, method string, req, reply any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		if method != pb.TicTacToe_DeletePlayer_FullMethodName || otherDevice != nil {
			return invoke(ctx, method, req, reply, conn, options...)
		}
		md, _ := metadata.FromOutgoingContext(ctx)
		otherDevice = connect(t, addr, client.Config{Token: strings.TrimPrefix(md.Get("authorization")[0], "Bearer ")})
		must.NoError(t, otherDevice.ReplaceToken(wait.Context(t), nil))
		return status.Error(codes.Unavailable, "the request was lost")
	}
	c := signUp(t, addr, grpc.WithUnaryInterceptor(loseFirstAttempt))
	if err := c.DeletePlayer(ctx); !errors.Is(err, client.ErrInvalidToken) {
		t.Errorf("got %v, want ErrInvalidToken", err)
	}
	must.Do(otherDevice.Player(ctx))(t)
}

func TestSignUpCreatesOnePlayerIfReplyIsLost(t *testing.T) {
	var created []string
	loseFirstReply := func(
		ctx context.Context, method string, req, reply any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		err := invoke(ctx, method, req, reply, conn, options...)
		if resp, ok := reply.(*pb.CreatePlayerResponse); ok && err == nil {
			if created = append(created, resp.GetPlayer().GetId()); len(created) == 1 {
				return status.Error(codes.Unavailable, "the reply was lost")
			}
		}
		return err
	}
	c := signUp(t, serve(t), grpc.WithUnaryInterceptor(loseFirstReply))
	id := must.Do(c.Player(wait.Context(t)))(t).ID
	must.Equal(t, "the players in the replies", created, []string{id, id})
	if must.Do(c.SignUp(wait.Context(t), "player"))(t).ID == id {
		t.Error("a second call to SignUp returned the same player")
	}
}
