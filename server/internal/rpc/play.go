package rpc

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/presence"
)

// playHeartbeat is the maximum time between two messages on a Play stream.
const playHeartbeat = 10 * time.Second

type playStream = grpc.BidiStreamingServer[pb.PlayRequest, pb.PlayResponse]

// Play implements pb.TicTacToeServer. The handler's goroutine sends, and a playReceiver receives.
func (s *Service) Play(stream playStream) error {
	ctx := stream.Context()
	call := admit.CallOf(ctx)
	call.RequestArrived() // Stop the request timeout: the client sends nothing until it has to move.
	release, err := s.config.Gate.ReservePlay(call)
	if err != nil {
		return err
	}
	defer release()
	s.config.Metrics.AddWatchers(1)
	defer s.config.Metrics.AddWatchers(-1)
	ladder, err := ladderOfStream(ctx)
	if err != nil {
		return err
	}
	defer s.config.Presence.Stay(call.Player.ID, ladder)()
	if ladder != presence.Everywhere {
		defer s.config.Presence.Stay(call.Player.ID, presence.ExceptLadders)()
	}
	if err := s.config.Director.Connect(ctx, call.Player.ID, ladder); err != nil {
		return err
	}
	updates, err := s.config.Feeds.Open(ctx, call.Player)
	if err != nil {
		return err
	}
	defer updates.Close()
	receiver := s.startPlayReceiver(ctx, stream)
	defer receiver.stop()

	p := &playSender{service: s, stream: stream, me: call.Player, updates: updates, receiver: receiver}
	return p.run(ctx)
}

// ladderOfStream returns the only ladder in which a Play stream wants games, presence.ExceptLadders if it wants none,
// or presence.Everywhere if it wants them in all of the player's ladders.
func ladderOfStream(ctx context.Context) (match.ID, error) {
	const header = "only-ladder"
	values := metadata.ValueFromIncomingContext(ctx, header)
	if len(values) == 0 {
		return presence.Everywhere, nil
	} else if values[0] == "none" {
		return presence.ExceptLadders, nil
	}
	id, ok := match.ParseID(values[0])
	if !ok {
		return "", BadField(header, `must be a ladder's ID or "none"`)
	}
	return id, nil
}

// A playSender is the sending half of a Play stream.
type playSender struct {
	service  *Service
	stream   playStream
	me       *match.Player
	updates  *feed.Feed
	receiver *playReceiver
	// lastSent is the time of the last message.
	lastSent time.Time
}

func (p *playSender) run(ctx context.Context) error {
	heartbeatTimer := time.NewTimer(playHeartbeat)
	defer heartbeatTimer.Stop()
	err := p.sendUpdates(ctx)
	for err == nil {
		select {
		case <-p.updates.Ready():
			err = p.sendUpdates(ctx)
		case refusal := <-p.receiver.refusals:
			err = p.sendRefusal(refusal)
		case <-heartbeatTimer.C:
			p.receiver.stopIdleWorkers()
			if time.Since(p.lastSent) >= playHeartbeat {
				err = p.send(newPlayHeartbeat())
			}
			heartbeatTimer.Reset(playHeartbeat - time.Since(p.lastSent))
		case <-p.service.config.Jobs.Stopping():
			return jobs.ErrStopping
		case <-p.receiver.ctx.Done():
			return context.Cause(p.receiver.ctx)
		}
	}
	return err
}

// sendUpdates sends updates until the feed has no more. A busy feed might always have more, so sendUpdates also sends
// one pending Refusal after each update.
func (p *playSender) sendUpdates(ctx context.Context) error {
	for p.receiver.ctx.Err() == nil {
		update, err := p.updates.Next(ctx)
		if err != nil || update.Kind == feed.Nothing {
			return err
		}
		var message *pb.PlayResponse
		costly := update.Game != nil && update.Game.MoveCount >= games.LongGame
		if err := p.service.queueIf(ctx, costly, func() { message = toPlayResponse(update, p.me) }); err != nil {
			return err
		}
		if err := p.send(message); err != nil {
			return err
		}
		if len(p.receiver.refusals) > 0 {
			if err := p.sendRefusal(<-p.receiver.refusals); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *playSender) sendRefusal(refusal *pb.Refusal) error {
	defer p.receiver.releaseSlot()
	return p.send(&pb.PlayResponse{Event: &pb.PlayResponse_Refusal{Refusal: refusal}})
}

func (p *playSender) send(message *pb.PlayResponse) error {
	p.lastSent = time.Now()
	return p.stream.Send(message)
}

func toPlayResponse(update feed.Update, me *match.Player) *pb.PlayResponse {
	switch game := update.Game; update.Kind {
	case feed.Turn:
		return &pb.PlayResponse{Event: &pb.PlayResponse_Turn{Turn: toTurn(game, update.Outages)}}
	case feed.Outcome:
		outcome := &pb.Outcome{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}
		return &pb.PlayResponse{Event: &pb.PlayResponse_Outcome{Outcome: outcome}}
	case feed.Idle:
		return &pb.PlayResponse{Event: &pb.PlayResponse_Idle{Idle: &pb.Idle{}}}
	default: // A heartbeat represents feed.CaughtUp.
		return newPlayHeartbeat()
	}
}

func toTurn(game *match.Snapshot, outages match.Outages) *pb.Turn {
	now := time.Now()
	turn := &pb.Turn{
		Game:       toGame(game),
		Moves:      toCellIndexes(game),
		MoveNumber: int32(game.MoveCount + 1),
		TimeLeft:   durationpb.New(max(0, game.Deadline(outages).Sub(now))),
	}
	if game.Setup.Rules.Clock.Enabled() {
		turn.ClockLeft = durationpb.New(game.ClockAt(now, outages))
	}
	return turn
}

func newPlayHeartbeat() *pb.PlayResponse {
	heartbeat := &pb.Heartbeat{ServerTime: timestamppb.Now()}
	return &pb.PlayResponse{Event: &pb.PlayResponse_Heartbeat{Heartbeat: heartbeat}}
}
