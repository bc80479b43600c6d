package client_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// proxiedServer finds an opponent at a fixed time, behind a proxy that closes any call after a minute. It never
// answers CancelFindMatch.
type proxiedServer struct {
	pb.UnimplementedTicTacToeServer
	opponent time.Time
}

func (p proxiedServer) FindMatch(ctx context.Context, _ *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	select {
	case <-time.After(time.Until(p.opponent)):
		return &pb.FindMatchResponse{Mark: pb.Mark_MARK_O}, nil
	case <-time.After(time.Minute):
		return nil, status.Error(codes.Unavailable, "gateway timeout")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (proxiedServer) CancelFindMatch(
	ctx context.Context, _ *pb.CancelFindMatchRequest,
) (*pb.CancelFindMatchResponse, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestLongFindMatchDoesNotReportDisconnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := client.Config{OnConnection: func(err error) { t.Errorf("unexpected call to OnConnection(%v)", err) }}
		c := inMemory(t, proxiedServer{opponent: time.Now().Add(4 * time.Minute)}, config)
		must.Equal(t, "the side", must.Do(c.FindMatch(t.Context(), client.Rules{}))(t).Mark, engine.O)
	})
}

func TestFindMatchReturnsIfCancellationTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := inMemory(t, proxiedServer{opponent: time.Now().Add(time.Hour)}, client.Config{}), time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if _, err := c.FindMatch(ctx, client.Rules{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
		must.Equal(t, "the total time", time.Since(began), 12*time.Second)
	})
}

// aroundFindMatch intercepts each FindMatch call with around. The send function makes the real call, and ignores
// cancellation of the caller's context.
func aroundFindMatch(t *testing.T, around func(send func() error) error) grpc.DialOption {
	return grpc.WithUnaryInterceptor(func(
		ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker,
		options ...grpc.CallOption,
	) error {
		if method != pb.TicTacToe_FindMatch_FullMethodName {
			return invoke(ctx, method, req, reply, conn, options...)
		}
		headers, _ := metadata.FromOutgoingContext(ctx)
		return around(func() error {
			return invoke(metadata.NewOutgoingContext(wait.Context(t), headers), method, req, reply, conn)
		})
	})
}

func TestFindMatchCanceledAfterMatchReturnsSeat(t *testing.T) {
	addr := serve(t)
	ctx, stop := context.WithCancel(wait.Context(t))
	late := signUp(t, addr, aroundFindMatch(t, func(send func() error) error {
		must.NoError(t, send())
		stop() // The response has not reached the caller yet.
		return status.FromContextError(ctx.Err()).Err()
	}))
	opponent, found := signUp(t, addr), make(chan client.Seat, 1)
	go func() {
		seat, _ := opponent.FindMatch(wait.Context(t), client.Rules{})
		found <- seat
	}()
	seat := must.Do(late.FindMatch(ctx, client.Rules{}))(t)
	other := wait.Receive(t, "the opponent's seat", found)
	must.Equal(t, "the game", seat.Game.ID, other.Game.ID)
	must.Equal(t, "the side", seat.Mark, other.Mark.Opponent())
}

func TestFindMatchArrivingAfterCancellationIsRejected(t *testing.T) {
	ctx, stop := context.WithCancel(wait.Context(t))
	var delayed func() error
	c := signUp(t, serve(t), aroundFindMatch(t, func(send func() error) error {
		delayed = send
		stop()
		return status.FromContextError(ctx.Err()).Err()
	}))
	if _, err := c.FindMatch(ctx, client.Rules{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
	must.Equal(t, "the code of the delayed call", status.Code(delayed()), codes.FailedPrecondition)
}
