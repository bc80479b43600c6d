package server_test

import (
	"fmt"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestAReplayEqualsWhatWasSeenLive(t *testing.T) {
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
		for interval, want := range map[time.Duration]string{time.Hour: "ggh", time.Second: "gghh"} {
			stream := must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id, AfterVersion: new(int32(0)), Heartbeat: durationpb.New(interval)}))(f)
			for i, kind := range want {
				if resp := must.Do(stream.Recv())(f); resp.GetHeartbeat().GetServerTime().IsValid() != (kind == 'h') {
					f.Errorf("message %d of %q is %v", i, want, resp)
				}
			}
		}
	})
}

func TestStoppingTellsStreamsToTryAgain(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()}))(f)
		must.Do(stream.Recv())(f)
		f.stop()
		f.want(failure(stream.Recv()), "Unavailable TRY_AGAIN")
	})
}
