package rpc

import (
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/presence"
)

// Watch implements pb.TicTacToeServer.
func (s *Service) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	s.config.Metrics.AddWatchers(1)
	defer s.config.Metrics.AddWatchers(-1)
	ctx := stream.Context()
	id, err := s.gameID(ctx, req.GetGameId())
	if err != nil {
		return err
	}
	options, err := readWatchOptions(req)
	if err != nil {
		return err
	}
	var follower *presence.Follower
	if req.GetPresence() {
		follower = s.config.Presence.Follow(id)
		defer follower.Close()
		options.Interrupt = follower.Changed()
	}
	watcher, err := s.config.Referee.Watch(ctx, id, options)
	if err != nil {
		return err
	}
	defer watcher.Close()

	me := caller(ctx)
	if me != nil {
		leave := s.config.Presence.Stay(me.ID, id)
		defer leave()
		if tournament := watcher.Setup().Tournament; tournament != "" {
			leave := s.config.Presence.Stay(me.ID, tournament)
			defer leave()
		}
	}
	for {
		if seen := watcher.Seen(); follower != nil && seen != nil {
			follower.SetSeats(ctx, seen.Seats)
		}
		update, err := watcher.Next(ctx)
		var message any
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case update.Interrupted:
			present, changed := follower.Take()
			if !changed {
				continue
			}
			event := &pb.WatchResponse_Presence{Presence: &pb.Presence{X: &present.X, O: &present.O}}
			message = &pb.WatchResponse{Event: event}
		case update.Game == nil:
			beat := &pb.Heartbeat{
				ServerTime: timestamppb.Now(), Deadline: toTime(update.Deadline),
				DatabaseUnavailable: update.DatabaseUnavailable,
			}
			message = &pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: beat}}
		default:
			spectator := me == nil || update.Game.Seats.SideOf(me) == engine.None
			costly := (spectator && watcher.Audience() > largeAudience) || update.Behind >= games.LongGame
			if err := s.queueIf(ctx, costly, func() { message = s.snapshots.get(update.Game).event }); err != nil {
				return err
			}
		}
		if err := stream.SendMsg(message); err != nil {
			return err
		}
	}
}

func readWatchOptions(req *pb.WatchRequest) (games.WatchOptions, error) {
	options := games.WatchOptions{
		After: games.FromCurrent, AwaitRematch: req.GetAwaitRematch(), Heartbeat: req.GetHeartbeat().AsDuration(),
	}
	if req.AfterVersion != nil {
		options.After = int(req.GetAfterVersion())
	}
	if req.GetAfterVersion() < 0 {
		return options, BadField("after_version", "must not be negative")
	}
	canceled, err := readOptionalID("canceled_rematch_id", req.GetCanceledRematchId())
	if err != nil {
		return options, err
	}
	options.CanceledRematch = canceled
	return options, checkHeartbeat(req.GetHeartbeat())
}

func checkHeartbeat(d *durationpb.Duration) error {
	if d != nil && (!d.IsValid() || d.AsDuration() < time.Second) {
		return BadField("heartbeat", "must be at least 1 second")
	}
	return nil
}
