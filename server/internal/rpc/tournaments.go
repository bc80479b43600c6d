package rpc

import (
	"cmp"
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// CreateTournament implements the service.
func (s *Service) CreateTournament(ctx context.Context, req *pb.CreateTournamentRequest) (*pb.CreateTournamentResponse, error) {
	me := caller(ctx)
	id, err := s.config.Director.Recall(ctx, me.ID, req.GetRequestId()) // A repeat is answered whatever else it says.
	if id == "" && err == nil {
		id, err = s.createTournament(ctx, req)
	}
	if err != nil {
		return nil, err
	}
	t, err := s.showTournament(ctx, id)
	return &pb.CreateTournamentResponse{Tournament: t}, err
}

func (s *Service) createTournament(ctx context.Context, req *pb.CreateTournamentRequest) (match.ID, error) {
	setup, err := readTournament(caller(ctx), req)
	if err != nil {
		return "", err
	}
	if err := s.checkStorage(ctx); err != nil {
		return "", err
	}
	return s.config.Director.Create(ctx, req.GetRequestId(), setup)
}

// JoinTournament implements the service.
func (s *Service) JoinTournament(ctx context.Context, req *pb.JoinTournamentRequest) (*pb.JoinTournamentResponse, error) {
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Join{By: caller(ctx), Code: req.GetEntryCode()})
	return &pb.JoinTournamentResponse{Tournament: t}, err
}

// LeaveTournament implements the service.
func (s *Service) LeaveTournament(ctx context.Context, req *pb.LeaveTournamentRequest) (*pb.LeaveTournamentResponse, error) {
	me := caller(ctx)
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Leave{By: me, Player: cmp.Or(req.GetPlayerId(), me.ID), NewCode: match.NewID()})
	return &pb.LeaveTournamentResponse{Tournament: t}, err
}

// StartTournament implements the service.
func (s *Service) StartTournament(ctx context.Context, req *pb.StartTournamentRequest) (*pb.StartTournamentResponse, error) {
	if req.GetRound() < 0 {
		return nil, BadField("round", "must not be negative")
	}
	s.config.Gate.Limits.Storage.NoteOrganizer(caller(ctx).ID, admit.VisitOf(ctx).From)
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Start{By: caller(ctx), Round: cmp.Or(int(req.GetRound()), 1)})
	return &pb.StartTournamentResponse{Tournament: t}, err
}

// CancelTournament implements the service.
func (s *Service) CancelTournament(ctx context.Context, req *pb.CancelTournamentRequest) (*pb.CancelTournamentResponse, error) {
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Cancel{By: caller(ctx)})
	return &pb.CancelTournamentResponse{Tournament: t}, err
}

// GetTournament implements the service.
func (s *Service) GetTournament(ctx context.Context, req *pb.GetTournamentRequest) (*pb.GetTournamentResponse, error) {
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return nil, err
	}
	t, err := s.showTournament(ctx, id)
	return &pb.GetTournamentResponse{Tournament: t}, err
}

// WatchTournament implements the service.
func (s *Service) WatchTournament(req *pb.WatchTournamentRequest, stream grpc.ServerStreamingServer[pb.WatchTournamentResponse]) error {
	s.config.Metrics.AddWatchers(1)
	defer s.config.Metrics.AddWatchers(-1)
	ctx := stream.Context()
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err := cmp.Or(err, checkHeartbeat(req.GetHeartbeat())); err != nil {
		return err
	}
	me := caller(ctx)
	if me != nil {
		if err := s.config.Director.Find(ctx, id); err != nil { // Presence is not to be kept for any id that is made up.
			return err
		}
		leave := s.config.Presence.Stay(me.ID, id)
		defer leave()
	}
	watcher := s.config.Director.Watch(id, req.GetHeartbeat().AsDuration())
	defer watcher.Close()
	for {
		view, err := watcher.Next(ctx)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case view == nil:
			err = stream.Send(&pb.WatchTournamentResponse{Event: &pb.WatchTournamentResponse_Heartbeat{Heartbeat: &pb.Heartbeat{ServerTime: timestamppb.Now()}}})
		default:
			err = stream.SendMsg(s.views.get(view, me).event)
		}
		if err != nil {
			return err
		}
	}
}

// TournamentID reads the id of a tournament, as gameID does for a game.
func (s *Service) TournamentID(ctx context.Context, text string) (match.ID, error) {
	id, ok := match.ParseID(text)
	switch visit := admit.VisitOf(ctx); {
	case text == "":
		return "", BadField("tournament_id", "is required")
	case !ok:
		return "", tournaments.ErrNotFound
	case visit.Player == nil && visit.OftenWrong:
		return id, s.config.Gate.LookUpSerially(ctx, func() error { return s.config.Director.Find(ctx, id) })
	default:
		return id, nil
	}
}

func (s *Service) changeTournament(ctx context.Context, text string, c tournament.Command) (*pb.Tournament, error) {
	id, err := s.TournamentID(ctx, text)
	if err == nil {
		err = s.config.Director.Do(ctx, id, c)
	}
	if err != nil {
		return nil, err
	}
	return s.showTournament(ctx, id)
}

func (s *Service) showTournament(ctx context.Context, id match.ID) (*pb.Tournament, error) {
	view, err := s.config.Director.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.views.get(view, caller(ctx)).tournament, nil
}
