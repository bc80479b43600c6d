package client_test

import (
	"context"
	"fmt"
	"iter"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// restartingServer serves a game in which X has one minute left. It restarts once, and then reports an outage of 20
// seconds.
type restartingServer struct {
	pb.UnimplementedTicTacToeServer
	began time.Time
}

func (r restartingServer) at(d time.Duration) *timestamppb.Timestamp {
	return timestamppb.New(r.began.Add(d))
}

func (r restartingServer) game(version int32) *pb.Game {
	return &pb.Game{
		Id: "id", Version: version, Turn: pb.Mark_MARK_X, ClockRunning: true,
		XTimeLeft: durationpb.New(time.Minute), UpdateTime: r.at(0), Deadline: r.at(time.Minute),
	}
}

func (r restartingServer) GetStatus(context.Context, *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	return &pb.GetStatusResponse{Game: r.game(1)}, nil
}

func (r restartingServer) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	snapshot := func(version int32) {
		_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: r.game(version)}})
	}
	beat := func(deadline time.Duration) {
		heartbeat := &pb.Heartbeat{ServerTime: timestamppb.Now(), Deadline: r.at(deadline)}
		_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: heartbeat}})
	}
	presence := func(o bool) {
		if req.GetPresence() {
			presence := &pb.Presence{X: new(true), O: &o}
			_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Presence{Presence: presence}})
		}
	}
	if req.AfterVersion == nil {
		snapshot(1)
		beat(time.Minute)
		presence(true)
		return status.Error(codes.Unavailable, "restarting")
	}
	time.Sleep(time.Until(r.began.Add(30*time.Second)) / 2)
	beat(time.Minute)
	time.Sleep(time.Until(r.began.Add(30 * time.Second)))
	beat(80 * time.Second)
	beat(80 * time.Second)
	presence(false)
	snapshot(2)
	return nil
}

func TestWatchYieldsRequestedEvents(t *testing.T) {
	for options, want := range map[client.WatchOptions][]string{
		{}:                {"snapshot 1: 1m0s <nil>", "snapshot 2: 1m0s <nil>"},
		{Deadlines: true}: {"snapshot 1: 1m0s <nil>", "deadline 1: 1m20s <nil>", "snapshot 2: 1m0s <nil>"},
		{Deadlines: true, Presence: true}: {
			"snapshot 1: 1m0s <nil>",
			"presence 1: 1m0s &{true true}",
			"presence 1: 1m0s <nil>",
			"deadline 1: 1m20s <nil>",
			"presence 1: 1m20s &{true false}",
			"snapshot 2: 1m0s &{true false}",
		},
		{FromVersion: 2, Deadlines: true, Presence: true}: {
			"deadline 1: 1m20s <nil>",
			"presence 1: 1m20s &{true false}",
			"snapshot 2: 1m0s &{true false}",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := restartingServer{began: time.Now()}
			var got []string
			for game, err := range inMemory(t, server, client.Config{}).Watch(t.Context(), "id", options) {
				must.NoError(t, err)
				deadline := game.Deadline.Sub(server.began)
				got = append(got, fmt.Sprintf("%v %d: %v %v", game.Event, game.Version, deadline, game.Presence))
			}
			must.Equal(t, fmt.Sprintf("the events with %+v", options), got, want)
		})
	}
}

func TestExtendedDeadlineAppliesToAllSnapshotsOfVersion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := restartingServer{began: time.Now()}
		c := inMemory(t, server, client.Config{})
		deadline := func(game client.Game) time.Duration { return c.Deadline(game).Sub(server.began) }
		next, stop := iter.Pull2(c.Watch(t.Context(), "I D", client.WatchOptions{Deadlines: true}))
		defer stop()
		stated, _, _ := next()
		moved, _, _ := next()
		for _, err := range c.Watch(t.Context(), "id", client.WatchOptions{}) {
			must.NoError(t, err)
			break // Ending a second watch must not discard the extended deadline.
		}
		for _, game := range []client.Game{stated, moved} {
			must.Equal(t, "the deadline", deadline(game), 80*time.Second)
			must.Equal(t, "X's clock after 30 seconds", c.TimeLeftNow(game, engine.X), 50*time.Second)
		}
		later, _, _ := next()
		must.Equal(t, "the next version's deadline", deadline(later), time.Minute)

		stop()
		must.Equal(t, "the first snapshot's deadline after all watches have ended", deadline(stated), time.Minute)
		must.Equal(t, "X's clock after the watch has ended", c.TimeLeftNow(moved, engine.X), 50*time.Second)
	})
}

func TestWatchReportsOpponentPresence(t *testing.T) {
	addr := serve(t)
	ctx, stop := context.WithCancel(wait.Context(t))
	defer stop()
	x, o := signUp(t, addr), signUp(t, addr)
	id := must.Do(x.CreateGame(ctx, client.GameOptions{}))(t).Game.ID
	for game, err := range x.Watch(ctx, id, client.WatchOptions{Presence: true}) {
		must.NoError(t, err)
		if game.Event != client.EventPresence {
			continue
		}
		if *game.Presence == (client.Presence{X: true, O: true}) {
			return
		}
		must.Do(o.JoinGame(ctx, id))(t)
	}
	t.Error("the watch ended before it reported both players as present")
}
