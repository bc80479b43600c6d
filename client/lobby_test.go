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

func TestMatchmakingQueueListsRulesOfWaitingPlayers(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	waiting, c := signUp(t, addr), signUp(t, addr)
	rules := client.Rules{Size: 9, WinLength: 5, MoveTimeout: time.Hour}
	go func() { _, _ = waiting.FindMatch(ctx, rules) }()
	var queue []client.Rules
	wait.Poll(wait.Timeout, func() bool {
		queue = must.Do(c.MatchmakingQueue(ctx))(t)
		return len(queue) > 0
	})
	must.Equal(t, "the queue", queue, []client.Rules{rules})
	must.Equal(t, "the matched rules", must.Do(c.FindMatch(ctx, queue[0]))(t).Game.Rules, rules)
}

func TestCanceledRematchCanBeOfferedAgain(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	x, o := signUp(t, addr, loseReplies()), signUp(t, addr)
	id := must.Do(x.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	must.Do(o.JoinGame(ctx, id))(t)
	must.Do(o.Resign(ctx, id))(t)
	var canceled string
	for count := 1; count <= client.MaxRematchOffers; count++ {
		var offered string
		var last client.Game
		for game, err := range o.Watch(ctx, id, client.WatchOptions{AwaitRematch: true, CanceledRematchID: canceled}) {
			last = must.Do(game, err)(t)
			offered = must.Do(x.Rematch(ctx, id, client.WithCanceledRematch(canceled)))(t).Game.ID
		}
		must.Equal(t, "the watched offer", last.RematchID, offered)
		must.Equal(t, "the number of offers", last.RematchOfferCount, count)
		canceler := []*client.Client{x, o}[count%2]
		must.Equal(t, "Declined", must.Do(canceler.CallOff(ctx, offered))(t).Declined, canceler == o)
		canceled = offered
	}
	if _, err := x.Rematch(ctx, id, client.WithCanceledRematch(canceled)); !errors.Is(err, client.ErrGameOver) {
		t.Errorf("one offer too many: got %v, want ErrGameOver", err)
	}
}
