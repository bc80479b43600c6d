package client_test

import (
	"context"
	"errors"
	"net"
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

// unreliableServer sends one version on each stream, and then ends the stream with the next function in endings.
type unreliableServer struct {
	pb.UnimplementedTicTacToeServer
	endings []func(context.Context) error
}

func (u *unreliableServer) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	version := req.GetAfterVersion() + 1
	beat := &pb.Heartbeat{ServerTime: timestamppb.New(time.Now().Add(time.Hour))}
	return errors.Join(
		stream.Send(&pb.WatchResponse{}), // an event from a newer release
		stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: beat}}),
		stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: &pb.Game{Version: version}}}),
		u.endings[version-1](stream.Context()),
	)
}

// inMemory returns a client that is connected to service through an in-memory listener.
func inMemory(t *testing.T, service pb.TicTacToeServer, config client.Config) *client.Client {
	listener := bufconn.Listen(1 << 16)
	s := grpc.NewServer(grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Second}))
	pb.RegisterTicTacToeServer(s, service)
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(s.Stop)
	dial := func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }
	config.DialOptions = []grpc.DialOption{grpc.WithContextDialer(dial)}
	return connect(t, "passthrough:///test", config)
}

func TestWatchResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var connected []bool
		c := inMemory(t, &unreliableServer{endings: []func(context.Context) error{
			func(context.Context) error { return status.Error(codes.Unavailable, "restarting") },
			func(ctx context.Context) error {
				<-ctx.Done()
				return ctx.Err()
			}, // This stream stops responding.
			func(context.Context) error { return nil },
		}}, client.Config{OnConnection: func(err error) { connected = append(connected, err == nil) }})

		var versions []int
		for game, err := range c.Watch(t.Context(), "id", client.WatchOptions{}) {
			versions = append(versions, must.Do(game, err)(t).Version)
			if game.Version == 3 {
				time.Sleep(time.Minute) // A slow caller must not be mistaken for a dead connection.
			}
		}
		must.Equal(t, "the versions", versions, []int{1, 2, 3})
		must.Equal(t, "the connection states", connected, []bool{false, true, false, true})
		if ahead := time.Until(c.ServerTime()); ahead != time.Hour {
			t.Errorf("ServerTime is ahead by %v, want 1h", ahead)
		}
	})
}

// faultyServer fails the given number of calls with the code Internal. It then returns a draw with an end reason
// that this release does not know.
type faultyServer struct {
	pb.UnimplementedTicTacToeServer
	failures int
}

func (f *faultyServer) GetStatus(context.Context, *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	if f.failures > 0 {
		f.failures--
		return nil, status.Error(codes.Internal, "any message")
	}
	return &pb.GetStatusResponse{Game: &pb.Game{Status: pb.GameStatus_GAME_STATUS_DRAW, EndReason: 99}}, nil
}

func TestInternalErrorIsRetriedOnce(t *testing.T) {
	for failures, want := range map[int]codes.Code{1: codes.OK, 2: codes.Internal} {
		_, err := inMemory(t, &faultyServer{failures: failures}, client.Config{}).Game(t.Context(), "id")
		if status.Code(err) != want {
			t.Errorf("after %d failures: got %v, want the code %v", failures, err, want)
		}
	}
}

func TestDrawWithUnknownEndReasonIsNotCanceled(t *testing.T) {
	game := must.Do(inMemory(t, &faultyServer{}, client.Config{}).Game(t.Context(), "id"))(t)
	if game.Status != client.StatusDraw || game.Cancelled() || !game.Over() {
		t.Errorf("got %+v, want a finished draw that is not canceled", game)
	}
}

// busyServer rejects its first call with RATE_LIMITED and its second with QUOTA_EXCEEDED.
type busyServer struct {
	pb.UnimplementedTicTacToeServer
	calls []time.Time
}

func (b *busyServer) Resign(context.Context, *pb.ResignRequest) (*pb.ResignResponse, error) {
	b.calls = append(b.calls, time.Now())
	reason := []string{"RATE_LIMITED", "QUOTA_EXCEEDED"}[len(b.calls)-1]
	details := []protoadapt.MessageV1{
		&errdetails.ErrorInfo{Reason: reason},
		&errdetails.RetryInfo{RetryDelay: durationpb.New(time.Minute)},
	}
	rejection, err := status.New(codes.ResourceExhausted, "too many").WithDetails(details...)
	if err != nil {
		return nil, err
	}
	return nil, rejection.Err()
}

func TestRateLimitIsRetriedAndQuotaErrorIsReturned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &busyServer{}
		_, err := inMemory(t, server, client.Config{}).Resign(t.Context(), "id")
		e, _ := errors.AsType[*client.Error](err)
		if !errors.Is(err, client.ErrQuotaExceeded) || e.RetryAfter != time.Minute {
			t.Fatalf("got %#v, want ErrQuotaExceeded with a RetryAfter of one minute", err)
		}
		if waited := server.calls[1].Sub(server.calls[0]); waited.Truncate(time.Second) != time.Minute {
			t.Errorf("waited %v before the retry, want 1m", waited)
		}
	})
}
