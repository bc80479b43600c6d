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

// CreateTournament implements pb.TournamentsServer.
func (s *Service) CreateTournament(
	ctx context.Context, req *pb.CreateTournamentRequest,
) (*pb.CreateTournamentResponse, error) {
	me := caller(ctx)
	// A retry gets the original tournament, regardless of the request's other fields.
	id, err := s.config.Director.LookUpRequest(ctx, me.ID, req.GetRequestId())
	if id == "" && err == nil {
		id, err = s.createTournament(ctx, req)
	}
	if err != nil {
		return nil, err
	}
	t, err := s.tournamentForCaller(ctx, id)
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

// JoinTournament implements pb.TournamentsServer.
func (s *Service) JoinTournament(
	ctx context.Context, req *pb.JoinTournamentRequest,
) (*pb.JoinTournamentResponse, error) {
	join := tournament.Join{By: caller(ctx), Code: req.GetEntryCode()}
	t, err := s.changeTournament(ctx, req.GetTournamentId(), join)
	return &pb.JoinTournamentResponse{Tournament: t}, err
}

// LeaveTournament implements pb.TournamentsServer.
func (s *Service) LeaveTournament(
	ctx context.Context, req *pb.LeaveTournamentRequest,
) (*pb.LeaveTournamentResponse, error) {
	me := caller(ctx)
	leave := tournament.Leave{By: me, Player: cmp.Or(req.GetPlayerId(), me.ID), NewCode: match.NewID()}
	t, err := s.changeTournament(ctx, req.GetTournamentId(), leave)
	return &pb.LeaveTournamentResponse{Tournament: t}, err
}

// PauseEntrant implements pb.TournamentsServer.
func (s *Service) PauseEntrant(ctx context.Context, req *pb.PauseEntrantRequest) (*pb.PauseEntrantResponse, error) {
	if req.GetPaused() { // Only the storage budget limits how often an entrant is paused.
		if err := s.checkStorage(ctx); err != nil {
			return nil, err
		}
	}
	me := caller(ctx)
	pause := tournament.Pause{By: me, Player: cmp.Or(req.GetPlayerId(), me.ID), Paused: req.GetPaused()}
	t, err := s.changeTournament(ctx, req.GetTournamentId(), pause)
	return &pb.PauseEntrantResponse{Tournament: t}, err
}

// StartTournament implements pb.TournamentsServer.
func (s *Service) StartTournament(
	ctx context.Context, req *pb.StartTournamentRequest,
) (*pb.StartTournamentResponse, error) {
	if req.GetRound() < 0 {
		return nil, BadField("round", "must not be negative")
	}
	s.config.Gate.Limits.Storage.SetOrganizerAddress(caller(ctx).ID, admit.CallOf(ctx).From)
	start := tournament.Start{By: caller(ctx), Round: cmp.Or(int(req.GetRound()), 1)}
	t, err := s.changeTournament(ctx, req.GetTournamentId(), start)
	return &pb.StartTournamentResponse{Tournament: t}, err
}

// FinishTournament implements pb.TournamentsServer.
func (s *Service) FinishTournament(
	ctx context.Context, req *pb.FinishTournamentRequest,
) (*pb.FinishTournamentResponse, error) {
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Finish{By: caller(ctx)})
	return &pb.FinishTournamentResponse{Tournament: t}, err
}

// CancelTournament implements pb.TournamentsServer.
func (s *Service) CancelTournament(
	ctx context.Context, req *pb.CancelTournamentRequest,
) (*pb.CancelTournamentResponse, error) {
	t, err := s.changeTournament(ctx, req.GetTournamentId(), tournament.Cancel{By: caller(ctx)})
	return &pb.CancelTournamentResponse{Tournament: t}, err
}

// GetTournament implements pb.TournamentsServer.
func (s *Service) GetTournament(ctx context.Context, req *pb.GetTournamentRequest) (*pb.GetTournamentResponse, error) {
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return nil, err
	}
	t, err := s.tournamentForCaller(ctx, id)
	return &pb.GetTournamentResponse{Tournament: t}, err
}

// WatchTournament implements pb.TournamentsServer.
func (s *Service) WatchTournament(
	req *pb.WatchTournamentRequest, stream grpc.ServerStreamingServer[pb.WatchTournamentResponse],
) error {
	s.config.Metrics.AddWatchers(1)
	defer s.config.Metrics.AddWatchers(-1)
	ctx := stream.Context()
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return err
	}
	if err := checkHeartbeat(req.GetHeartbeat()); err != nil {
		return err
	}
	me := caller(ctx)
	if me != nil {
		leave, err := s.config.Director.Visit(ctx, id, me.ID)
		if err != nil {
			return err
		}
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
			return err
		case view == nil:
			heartbeat := &pb.Heartbeat{ServerTime: timestamppb.Now()}
			event := &pb.WatchTournamentResponse_Heartbeat{Heartbeat: heartbeat}
			err = stream.Send(&pb.WatchTournamentResponse{Event: event})
		default:
			err = stream.SendMsg(s.views.get(view, me).event)
		}
		if err != nil {
			return err
		}
	}
}

// TournamentID parses a tournament id. Like gameID, it serializes the lookups of an anonymous caller whose address has
// sent many unknown ids.
func (s *Service) TournamentID(ctx context.Context, text string) (match.ID, error) {
	id, ok := match.ParseID(text)
	switch call := admit.CallOf(ctx); {
	case text == "":
		return "", BadField("tournament_id", "is required")
	case !ok:
		return "", tournaments.ErrNotFound
	case call.Player == nil && call.SerializeLookups:
		return id, s.config.Gate.LookUpSerially(ctx, func() error { return s.config.Director.CheckExists(ctx, id) })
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
	return s.tournamentForCaller(ctx, id)
}

func (s *Service) tournamentForCaller(ctx context.Context, id match.ID) (*pb.Tournament, error) {
	view, err := s.config.Director.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.views.get(view, caller(ctx)).tournament, nil
}
