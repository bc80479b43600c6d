package client_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/protoadapt"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// unreliable sends one version on each stream, and then fails in the next way.
type unreliable struct {
	pb.UnimplementedTicTacToeServer
	endings []func(context.Context) error
}

func (u *unreliable) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	version := req.GetAfterVersion() + 1
	beat := &pb.Heartbeat{ServerTime: timestamppb.New(time.Now().Add(time.Hour))}
	return errors.Join(
		stream.Send(&pb.WatchResponse{}), // an event from some later release
		stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: beat}}),
		stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: &pb.Game{Version: version}}}),
		u.endings[version-1](stream.Context()),
	)
}

// inMemory connects a client to a service, without a socket.
func inMemory(t *testing.T, service pb.TicTacToeServer, config client.Config) *client.Client {
	listener, s := bufconn.Listen(1<<16), grpc.NewServer(grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Second}))
	pb.RegisterTicTacToeServer(s, service)
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(s.Stop)
	config.DialOptions = []grpc.DialOption{grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) })}
	return connect(t, "passthrough:///test", config)
}

func TestWatchResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var connected []bool
		c := inMemory(t, &unreliable{endings: []func(context.Context) error{
			func(context.Context) error { return status.Error(codes.Unavailable, "restarting") },
			func(ctx context.Context) error {
				<-ctx.Done()
				return ctx.Err()
			}, // This stream falls silent.
			func(context.Context) error { return nil },
		}}, client.Config{OnConnection: func(err error) { connected = append(connected, err == nil) }})

		var versions []int
		for game, err := range c.Watch(t.Context(), "id", client.WatchOptions{}) {
			versions = append(versions, must.Do(game, err)(t).Version)
			if game.Version == 3 {
				time.Sleep(time.Minute) // A slow caller is not a dead connection.
			}
		}
		if !slices.Equal(versions, []int{1, 2, 3}) || !slices.Equal(connected, []bool{false, true, false, true}) {
			t.Errorf("saw versions %v, and was connected %v", versions, connected)
		}
		if ahead := time.Until(c.ServerTime()); ahead != time.Hour {
			t.Errorf("the server's clock is %v ahead", ahead)
		}
	})
}

// faulty fails a number of calls with the code Internal, and then gives a draw
// of a kind that this release does not know.
type faulty struct {
	pb.UnimplementedTicTacToeServer
	failures int
}

func (f *faulty) GetStatus(context.Context, *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	if f.failures > 0 {
		f.failures--
		return nil, status.Error(codes.Internal, "any words")
	}
	return &pb.GetStatusResponse{Game: &pb.Game{Status: pb.GameStatus_GAME_STATUS_DRAW, EndReason: 99}}, nil
}

func TestAResetIsRetriedAndAFaultReported(t *testing.T) {
	for failures, want := range map[int]codes.Code{1: codes.OK, 2: codes.Internal} {
		if _, err := inMemory(t, &faulty{failures: failures}, client.Config{}).Game(t.Context(), "id"); status.Code(err) != want {
			t.Errorf("after %d failures: %v", failures, err)
		}
	}
}

func TestANewKindOfDrawIsNotCancelled(t *testing.T) {
	game := must.Do(inMemory(t, &faulty{}, client.Config{}).Game(t.Context(), "id"))(t)
	if game.Status != client.StatusDraw || game.Cancelled() || !game.Over() {
		t.Errorf("got %+v", game)
	}
}

// busy refuses its first two calls.
type busy struct {
	pb.UnimplementedTicTacToeServer
	calls []time.Time
}

func (b *busy) Resign(context.Context, *pb.ResignRequest) (*pb.ResignResponse, error) {
	b.calls = append(b.calls, time.Now())
	reason := []string{"RATE_LIMITED", "QUOTA_EXCEEDED"}[len(b.calls)-1]
	details := []protoadapt.MessageV1{&errdetails.ErrorInfo{Reason: reason}, &errdetails.RetryInfo{RetryDelay: durationpb.New(time.Minute)}}
	rejection, err := status.New(codes.ResourceExhausted, "too many").WithDetails(details...)
	if err != nil {
		return nil, err
	}
	return nil, rejection.Err()
}

func TestARateIsWaitedOutAndAQuotaReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &busy{}
		_, err := inMemory(t, server, client.Config{}).Resign(t.Context(), "id")
		if e, _ := errors.AsType[*client.Error](err); !errors.Is(err, client.ErrQuotaExceeded) || e.RetryAfter != time.Minute {
			t.Fatalf("got %#v", err)
		}
		if waited := server.calls[1].Sub(server.calls[0]); waited.Truncate(time.Second) != time.Minute {
			t.Errorf("waited %v", waited)
		}
	})
}
