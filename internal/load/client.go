package load

import (
	"context"
	"sync/atomic"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A client is the connection of one player or spectator. It uses the generated gRPC client directly, because the SDK
// would hide rate limit errors and add its own overhead.
type client struct {
	rpc    pb.TicTacToeClient
	token  metadata.MD
	stream grpc.ServerStreamingClient[pb.WatchResponse]
}

func newClient(conn *grpc.ClientConn) *client { return &client{rpc: pb.NewTicTacToeClient(conn)} }

// signUp creates the client's player. It does not retry, because the signup rate limit refills so slowly that the
// program would appear to hang.
func (c *client) signUp(ctx context.Context, signupCode string) error {
	resp, err := c.rpc.CreatePlayer(ctx, &pb.CreatePlayerRequest{Name: "bench", SignupCode: signupCode})
	if err != nil {
		return err
	}
	c.token = metadata.Pairs("authorization", "Bearer "+resp.GetToken())
	return nil
}

func (c *client) authorize(ctx context.Context) context.Context {
	return metadata.NewOutgoingContext(ctx, c.token)
}

// retryRateLimited calls method, and retries for as long as the call is rejected by a rate limit.
// It increments count for each rejected call.
func retryRateLimited[Req, Resp any](
	ctx context.Context,
	count *atomic.Int64,
	method func(context.Context, Req, ...grpc.CallOption) (Resp, error),
	req Req,
) (Resp, error) {
	for {
		resp, err := method(ctx, req)
		var delay time.Duration
		limited := false
		for _, detail := range status.Convert(err).Details() { // A nil error has no details.
			switch d := detail.(type) {
			case *errdetails.ErrorInfo:
				limited = d.GetReason() == "RATE_LIMITED"
			case *errdetails.RetryInfo:
				delay = d.GetRetryDelay().AsDuration()
			}
		}
		if !limited {
			return resp, err
		}
		count.Add(1)
		time.Sleep(delay)
	}
}
