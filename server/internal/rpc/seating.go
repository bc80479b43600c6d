package rpc

import (
	"cmp"
	"context"
	"errors"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
)

var errNoComputer = errors.New("the computer opponent and analysis are disabled on this server")

// CreateGame implements the service.
func (s *Service) CreateGame(ctx context.Context, req *pb.CreateGameRequest) (*pb.CreateGameResponse, error) {
	me := caller(ctx)
	setup, invalid := readSetup(me, req)
	rejection := cmp.Or(invalid, checkRequestID(req.GetRequestId()), s.checkComputer(setup.Seats), s.checkStorage(ctx))
	game, err := s.takeSeat(ctx, rejection,
		func() (*match.Snapshot, error) { return s.config.Lobby.Create(ctx, me, req.GetRequestId(), setup) },
		func(refusal error) (*match.Snapshot, error) {
			return s.config.Lobby.Recall(ctx, me, req.GetRequestId(), refusal)
		})
	if err != nil {
		return nil, err
	}
	return &pb.CreateGameResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// FindMatch implements the service.
func (s *Service) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	me := caller(ctx)
	rules, invalid := readRules(req.GetRules(), time.Minute)
	release, crowded := s.config.Gate.ReserveWait(ctx, admit.VisitOf(ctx))
	if crowded == nil {
		defer release()
	}
	game, err := s.takeSeat(ctx, cmp.Or(invalid, checkRequestID(req.GetRequestId()), crowded, s.checkStorage(ctx)),
		func() (*match.Snapshot, error) { return s.config.Lobby.FindMatch(ctx, me, req.GetRequestId(), rules) },
		func(refusal error) (*match.Snapshot, error) {
			return s.config.Lobby.Recall(ctx, me, req.GetRequestId(), refusal)
		})
	if err != nil {
		return nil, err
	}
	s.config.Gate.Limits.Storage.Charge(admit.VisitOf(ctx).From, admit.MatchBytes)
	return &pb.FindMatchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// CancelFindMatch implements the service.
func (s *Service) CancelFindMatch(
	ctx context.Context, req *pb.CancelFindMatchRequest,
) (*pb.CancelFindMatchResponse, error) {
	me, requestID := caller(ctx), req.GetRequestId()
	if requestID == "" {
		return nil, BadField("request_id", "is required")
	}
	if err := checkRequestID(requestID); err != nil {
		return nil, err
	}
	game, err := s.config.Lobby.Cancel(ctx, me, requestID, s.checkStorage(ctx))
	if errors.Is(err, lobby.ErrCanceled) {
		return &pb.CancelFindMatchResponse{}, nil
	} else if err != nil {
		return nil, err
	}
	admit.VisitOf(ctx).Game = game.ID
	return &pb.CancelFindMatchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// JoinGame implements the service.
func (s *Service) JoinGame(ctx context.Context, req *pb.JoinGameRequest) (*pb.JoinGameResponse, error) {
	me := caller(ctx)
	id, err := s.gameID(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	game, err := s.takeSeat(ctx, nil,
		func() (*match.Snapshot, error) { return s.config.Referee.Do(ctx, id, match.Join{By: me}) },
		func(refusal error) (*match.Snapshot, error) {
			if held := s.ownGame(ctx, id); held != nil {
				return held, nil
			}
			return nil, refusal
		})
	if err != nil {
		return nil, err
	}
	return &pb.JoinGameResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// Rematch implements the service.
func (s *Service) Rematch(ctx context.Context, req *pb.RematchRequest) (*pb.RematchResponse, error) {
	me := caller(ctx)
	id, err := s.gameID(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	var refusal error
	if s.config.NoComputer {
		finished, err := s.config.Referee.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		refusal = s.checkComputer(finished.Seats)
	}
	game, err := s.takeSeat(ctx, cmp.Or(refusal, s.checkStorage(ctx)),
		func() (*match.Snapshot, error) { return s.config.Lobby.Rematch(ctx, me, id) },
		func(refusal error) (*match.Snapshot, error) {
			if finished := s.ownGame(ctx, id); finished != nil {
				if next := s.ownGame(ctx, finished.Rematch); next != nil && !next.Cancelled() {
					return next, nil
				}
			}
			return nil, refusal
		})
	if err != nil {
		return nil, err
	}
	return &pb.RematchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// checkStorage rejects a call that would create something, if its address has used up its storage budget.
func (s *Service) checkStorage(ctx context.Context) error {
	return s.config.Gate.Limits.Storage.Check(admit.VisitOf(ctx).From)
}

func (s *Service) checkComputer(seats match.Seats) error {
	if s.config.NoComputer && seats.HasComputer() {
		return errNoComputer
	}
	return nil
}

// takeSeat calls take, unless the call is to be refused or the caller's quota is
// full. Even then a repeat must get the seat that it took before, so it calls
// recall, which returns that or else the refusal.
func (s *Service) takeSeat(
	ctx context.Context, refusal error, take func() (*match.Snapshot, error), recall func(refusal error) (*match.Snapshot, error),
) (game *match.Snapshot, err error) {
	defer func() {
		if game != nil {
			admit.VisitOf(ctx).Game = game.ID
		}
	}()
	if refusal != nil {
		return recall(refusal)
	}
	release, refusal := s.config.Gate.Seats.Reserve(ctx, caller(ctx).ID)
	if refusal != nil {
		return recall(refusal)
	}
	defer release()
	return take()
}
