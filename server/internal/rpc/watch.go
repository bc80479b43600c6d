package rpc

import (
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

// Watch implements the service.
func (s *Service) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	ctx := stream.Context()
	visitOf(ctx).heard()
	id, err := s.locate(ctx, req.GetGameId())
	if err != nil {
		return err
	}
	after := referee.FromCurrent
	if req.AfterVersion != nil {
		if after = int(req.GetAfterVersion()); after < 0 {
			return badField("after_version", "must not be negative")
		}
	}
	var beat heartbeat
	if d := req.GetHeartbeat(); d != nil {
		if beat.interval = d.AsDuration(); !d.IsValid() || beat.interval < time.Second {
			return badField("heartbeat", "must be 1 second or more")
		}
	}
	watcher, err := s.Referee.Watch(ctx, id, after, req.GetAwaitRematch())
	if err != nil {
		return err
	}
	defer watcher.Close()

	for {
		game, err := watcher.Next(ctx, beat.due())
		resp := &pb.WatchResponse{}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case game != nil:
			convert := func() { resp.Event = &pb.WatchResponse_Game{Game: s.Codec.share(game)} }
			me := caller(ctx)
			inCrowd := watcher.Audience() > crowd && (me == nil || game.SideOf(me) == engine.None)
			if err := inBulk(ctx, inCrowd || watcher.Behind() >= longGame, convert); err != nil {
				return err
			}
		default:
			beat.begun = true
			resp.Event = &pb.WatchResponse_Heartbeat{Heartbeat: &pb.Heartbeat{ServerTime: timestamppb.Now()}}
		}
		if err := stream.Send(resp); err != nil {
			return err
		}
	}
}

// A heartbeat times the silences of a stream.
type heartbeat struct {
	interval time.Duration // zero for no heartbeats
	begun    bool          // The first is due as soon as the stream has caught up.
	timer    *time.Timer
}

// due starts a silence, and returns a channel that fires when it has lasted
// long enough.
func (h *heartbeat) due() <-chan time.Time {
	switch {
	case h.interval == 0:
		return nil
	case !h.begun:
		h.timer = time.NewTimer(0)
	default:
		h.timer.Reset(h.interval)
	}
	return h.timer.C
}
