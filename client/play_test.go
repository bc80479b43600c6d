package client_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const moveTimeout = 5 * time.Second

// outageServer sends a turn in each of two games, and is then unavailable until a fixed time. After that it resends
// the turns with the full move timeout, as a real server does after an outage.
type outageServer struct {
	pb.UnimplementedTicTacToeServer
	from, until time.Time
	// deadline is the move deadline after the outage.
	deadline time.Time
	moved    []string
}

func (s *outageServer) Play(stream grpc.BidiStreamingServer[pb.PlayRequest, pb.PlayResponse]) error {
	errDown := status.Error(codes.Unavailable, "the server is down")
	if now := time.Now(); !now.Before(s.from) && now.Before(s.until) {
		return errDown
	}
	turn := func(id string) *pb.PlayResponse {
		game := &pb.Game{Id: id, Version: 1, Rows: []string{"."}, Turn: pb.Mark_MARK_X}
		event := &pb.Turn{Game: game, MoveNumber: 1, TimeLeft: durationpb.New(moveTimeout)}
		return &pb.PlayResponse{Event: &pb.PlayResponse_Turn{Turn: event}}
	}
	caughtUp := &pb.PlayResponse{Event: &pb.PlayResponse_Heartbeat{Heartbeat: &pb.Heartbeat{}}}
	if err := errors.Join(stream.Send(turn("a")), stream.Send(turn("b")), stream.Send(caughtUp)); err != nil {
		return err
	}
	if time.Now().Before(s.from) {
		time.Sleep(time.Until(s.from))
		return errDown
	}
	if s.deadline.IsZero() {
		s.deadline = time.Now().Add(moveTimeout)
	}
	for len(s.moved) < 2 {
		req, err := stream.Recv()
		if err != nil {
			return err
		}
		if time.Now().After(s.deadline) {
			return status.Error(codes.FailedPrecondition, "a move came too late")
		}
		s.moved = append(s.moved, req.GetMove().GetGameId())
	}
	return stream.Send(&pb.PlayResponse{Event: &pb.PlayResponse_Idle{Idle: &pb.Idle{}}})
}

// When the outage begins, the Chooser is working on one turn and the other turn is queued. Both turns pass their
// original deadline. The first call to the Chooser returns either during the outage or after it.
func TestPlayAnswersPendingTurnsAfterOutage(t *testing.T) {
	for _, overrun := range []time.Duration{0, 3 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			server := &outageServer{from: time.Now().Add(time.Second), until: time.Now().Add(moveTimeout)}
			var first sync.Once
			choose := func(turn context.Context, _ client.Game) (engine.Cell, error) {
				first.Do(func() {
					<-turn.Done()
					time.Sleep(overrun)
				})
				return engine.Cell{}, turn.Err()
			}
			c := inMemory(t, server, client.Config{})
			must.NoError(t, c.Play(ctx, choose, client.PlayOptions{Concurrency: 1, UntilIdle: true}))
			must.Equal(t, "the games that got a move", slices.Sorted(slices.Values(server.moved)), []string{"a", "b"})
		})
	}
}
