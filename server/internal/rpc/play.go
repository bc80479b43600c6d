package rpc

import (
	"context"
	"time"

	"google.golang.org/grpc"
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

// playHeartbeat is the longest that a Play stream is silent.
const playHeartbeat = 10 * time.Second

type playStream = grpc.BidiStreamingServer[pb.PlayRequest, pb.PlayResponse]

// Play implements the service. This goroutine sends, and a mover receives.
func (s *Service) Play(stream playStream) error {
	ctx := stream.Context()
	visit := admit.VisitOf(ctx)
	visit.RequestArrived() // The caller has nothing to say until it is their turn.
	release, err := s.config.Gate.ReservePlay(visit)
	if err != nil {
		return err
	}
	defer release()
	s.config.Metrics.AddWatchers(1)
	defer s.config.Metrics.AddWatchers(-1)
	leave := s.config.Presence.Stay(visit.Player.ID, presence.Everywhere)
	defer leave()
	news, err := s.config.Feeds.Open(ctx, visit.Player)
	if err != nil {
		return err
	}
	defer news.Close()
	moves := s.startMover(ctx, stream)
	defer moves.stop()

	p := &playSender{service: s, stream: stream, me: visit.Player, news: news, moves: moves}
	return p.run(ctx)
}

// A playSender is the sending half of a Play stream.
type playSender struct {
	service *Service
	stream  playStream
	me      *match.Player
	news    *feed.Feed
	moves   *mover
	// sent is when the last message was.
	sent time.Time
}

func (p *playSender) run(ctx context.Context) error {
	silence := time.NewTimer(playHeartbeat)
	defer silence.Stop()
	err := p.sendNews(ctx)
	for err == nil {
		select {
		case <-p.news.Ready():
			err = p.sendNews(ctx)
		case refusal := <-p.moves.refusals:
			err = p.sendRefusal(refusal)
		case <-silence.C:
			p.moves.dismissIdle()
			if time.Since(p.sent) >= playHeartbeat {
				err = p.send(playBeat())
			}
			silence.Reset(playHeartbeat - time.Since(p.sent))
		case <-p.service.config.Jobs.Stopping():
			return jobs.ErrStopping
		case <-p.moves.ctx.Done():
			return context.Cause(p.moves.ctx)
		}
	}
	return err
}

// sendNews sends all that there is for now. That may never end, so refusals go between.
func (p *playSender) sendNews(ctx context.Context) error {
	for p.moves.ctx.Err() == nil {
		news, err := p.news.Next(ctx)
		if err != nil || news.Kind == feed.Nothing {
			return err
		}
		var message *pb.PlayResponse
		costly := news.Game != nil && news.Game.MoveCount >= games.LongGame
		if err := p.service.queueIf(ctx, costly, func() { message = toPlayResponse(news, p.me) }); err != nil {
			return err
		}
		if err := p.send(message); err != nil {
			return err
		}
		if len(p.moves.refusals) > 0 {
			if err := p.sendRefusal(<-p.moves.refusals); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *playSender) sendRefusal(refusal *pb.Refusal) error {
	defer p.moves.done()
	return p.send(&pb.PlayResponse{Event: &pb.PlayResponse_Refusal{Refusal: refusal}})
}

func (p *playSender) send(message *pb.PlayResponse) error {
	p.sent = time.Now()
	return p.stream.Send(message)
}

func toPlayResponse(news feed.News, me *match.Player) *pb.PlayResponse {
	switch game := news.Game; news.Kind {
	case feed.Turn:
		return &pb.PlayResponse{Event: &pb.PlayResponse_Turn{Turn: toTurn(game, news.Outages)}}
	case feed.Outcome:
		outcome := &pb.Outcome{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}
		return &pb.PlayResponse{Event: &pb.PlayResponse_Outcome{Outcome: outcome}}
	case feed.Idle:
		return &pb.PlayResponse{Event: &pb.PlayResponse_Idle{Idle: &pb.Idle{}}}
	default:
		return playBeat()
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
	if game.Setup.Rules.Clock.Set() {
		turn.ClockLeft = durationpb.New(game.ClockAt(now, outages))
	}
	return turn
}

func playBeat() *pb.PlayResponse {
	return &pb.PlayResponse{Event: &pb.PlayResponse_Heartbeat{Heartbeat: &pb.Heartbeat{ServerTime: timestamppb.Now()}}}
}
