package server_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestReplayMatchesLiveSnapshots(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		versions := f.newGame(&pb.CreateGameRequest{}, xWins)
		f.restart()
		req := &pb.WatchRequest{GameId: versions[0].GetId()}
		must.Equal(f, "a stream from the current snapshot", must.Do(drain(f.Watch(f.Context(), req)))(f), versions[6:])
		for after := range len(versions) + 1 {
			req.AfterVersion = new(int32(after))
			got := must.Do(drain(f.Watch(f.Context(), req)))(f)
			must.Equal(f, fmt.Sprint("a stream after version ", after), got, versions[after:])
		}
	})
}

func TestHeartbeats(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
		// In want, g is a game snapshot and h is a heartbeat.
		for interval, want := range map[time.Duration]string{time.Hour: "ggh", time.Second: "gghh"} {
			req := &pb.WatchRequest{GameId: id, AfterVersion: new(int32(0)), Heartbeat: durationpb.New(interval)}
			stream := must.Do(f.Watch(f.Context(), req))(f)
			for i, kind := range want {
				if resp := must.Do(stream.Recv())(f); resp.GetHeartbeat().GetServerTime().IsValid() != (kind == 'h') {
					f.Errorf("message %d: got %v, want the sequence %q", i, resp, want)
				}
			}
		}
	})
}

func TestShutdownEndsStreamsWithTryAgain(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()}))(f)
		must.Do(stream.Recv())(f)
		f.stop()
		f.want(errOf(stream.Recv()), "Unavailable TRY_AGAIN")
	})
}

// TestPresenceFollowsCallsAndStreams in package simulation checks how long a call counts as presence.
func TestWatcherIsNotifiedOfPresence(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		id := f.createGame(f.x, &pb.CreateGameRequest{}).GetId()
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id, Presence: true}))(f)
		await := func(o bool) {
			for !proto.Equal(must.Do(stream.Recv())(f).GetPresence(), &pb.Presence{X: new(true), O: &o}) {
				continue
			}
		}
		if first := must.Do(stream.Recv())(f); first.GetGame() == nil {
			f.Fatalf("got first message %v, want a snapshot", first)
		}
		await(false)
		join := &pb.JoinGameRequest{GameId: id}
		must.Do(f.JoinGame(f.o, join))(f)
		// A call counts as presence only for a few seconds, so O keeps calling until the watcher is notified.
		calling, stopCalling := context.WithCancel(f.o)
		defer stopCalling()
		go func() {
			for ; calling.Err() == nil; time.Sleep(100 * time.Millisecond) {
				_, _ = f.JoinGame(calling, join) // The last of these retries is canceled.
			}
		}()
		await(true)
		stopCalling()
		await(false)
	})
}

func TestWatcherIsNotifiedOfTimeout(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(withMoveTimeout(time.Second), "")[0].GetId()
		games := must.Do(drain(f.Watch(f.x, &pb.WatchRequest{GameId: id})))(f)
		last := games[len(games)-1]
		if last.GetStatus() != pb.GameStatus_GAME_STATUS_CANCELLED ||
			last.GetEndReason() != pb.EndReason_END_REASON_TIMEOUT {
			f.Errorf("got last snapshot %v, want a game that was canceled by a timeout", last)
		}
	})
}
