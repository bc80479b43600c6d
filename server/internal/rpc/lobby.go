package rpc

import (
	"context"
	"errors"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
)

var errNoComputer = errors.New("the computer opponent and analysis are disabled on this server")

// CreateGame implements pb.TicTacToeServer.
func (s *Service) CreateGame(ctx context.Context, req *pb.CreateGameRequest) (*pb.CreateGameResponse, error) {
	me := caller(ctx)
	setup, rejection := readSetup(me, req)
	if rejection == nil {
		rejection = checkRequestID(req.GetRequestId())
	}
	if rejection == nil {
		rejection = s.checkComputer(setup.Seats)
	}
	if rejection == nil {
		rejection = s.checkStorage(ctx)
	}
	game, err := s.takeSeat(ctx, rejection,
		func() (*match.Snapshot, error) { return s.config.Lobby.Create(ctx, me, req.GetRequestId(), setup) },
		func(rejection error) (*match.Snapshot, error) {
			return s.config.Lobby.LookUpRequest(ctx, me, req.GetRequestId(), rejection)
		})
	if err != nil {
		return nil, err
	}
	return &pb.CreateGameResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// FindMatch implements pb.TicTacToeServer.
func (s *Service) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	me := caller(ctx)
	rules, rejection := readRules(req.GetRules(), match.PairedMoveTimeout)
	if rejection == nil {
		rejection = checkRequestID(req.GetRequestId())
	}
	if release, err := s.config.Gate.ReserveLongPoll(ctx, admit.CallOf(ctx)); err == nil {
		defer release()
	} else if rejection == nil {
		rejection = err
	}
	if rejection == nil {
		rejection = s.checkStorage(ctx)
	}
	game, err := s.takeSeat(ctx, rejection,
		func() (*match.Snapshot, error) { return s.config.Lobby.FindMatch(ctx, me, req.GetRequestId(), rules) },
		func(rejection error) (*match.Snapshot, error) {
			return s.config.Lobby.LookUpRequest(ctx, me, req.GetRequestId(), rejection)
		})
	if err != nil {
		return nil, err
	}
	s.config.Gate.Limits.Storage.Charge(admit.CallOf(ctx).From, admit.MatchBytes)
	return &pb.FindMatchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// CancelFindMatch implements pb.TicTacToeServer.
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
	admit.CallOf(ctx).Game = game.ID
	return &pb.CancelFindMatchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// GetMatchmakingQueue implements pb.TicTacToeServer.
func (s *Service) GetMatchmakingQueue(
	ctx context.Context, _ *pb.GetMatchmakingQueueRequest,
) (*pb.GetMatchmakingQueueResponse, error) {
	var except string
	if me := caller(ctx); me != nil {
		except = me.ID
	}
	wanted, err := s.config.Lobby.WantedRules(ctx, except)
	if err != nil {
		return nil, err
	}
	resp := &pb.GetMatchmakingQueueResponse{}
	for _, rules := range wanted {
		resp.Rules = append(resp.Rules, toRules(rules))
	}
	return resp, nil
}

// JoinGame implements pb.TicTacToeServer.
func (s *Service) JoinGame(ctx context.Context, req *pb.JoinGameRequest) (*pb.JoinGameResponse, error) {
	me := caller(ctx)
	id, err := s.gameID(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	game, err := s.takeSeat(ctx, nil,
		func() (*match.Snapshot, error) { return s.config.Referee.Do(ctx, id, match.Join{By: me}) },
		func(rejection error) (*match.Snapshot, error) {
			if held := s.ownGame(ctx, id); held != nil {
				return held, nil
			}
			return nil, rejection
		})
	if err != nil {
		return nil, err
	}
	return &pb.JoinGameResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// Rematch implements pb.TicTacToeServer.
func (s *Service) Rematch(ctx context.Context, req *pb.RematchRequest) (*pb.RematchResponse, error) {
	me := caller(ctx)
	id, err := s.gameID(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	replaces, err := readOptionalID("replaces_game_id", req.GetReplacesGameId())
	if err != nil {
		return nil, err
	}
	var rejection error
	if s.config.NoComputer {
		finished, err := s.config.Referee.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		rejection = s.checkComputer(finished.Seats)
	}
	if rejection == nil {
		rejection = s.checkStorage(ctx)
	}
	game, err := s.takeSeat(ctx, rejection,
		func() (*match.Snapshot, error) { return s.config.Lobby.Rematch(ctx, me, id, replaces) },
		func(rejection error) (*match.Snapshot, error) { return s.ownRematch(ctx, id, replaces, rejection) })
	if err != nil {
		return nil, err
	}
	return &pb.RematchResponse{Game: toGame(game), Mark: marks[game.Seats.SideOf(me)]}, nil
}

// ownRematch returns the latest rematch of a game, if the caller holds a seat in it and it has not been canceled.
// Otherwise it returns notFound.
func (s *Service) ownRematch(ctx context.Context, id, replaces match.ID, notFound error) (*match.Snapshot, error) {
	finished := s.ownGame(ctx, id)
	if finished == nil {
		return nil, notFound
	}
	if replaces != "" && !finished.HasRematch(replaces) {
		return nil, match.ErrUnknownRematch
	}
	if next := s.ownGame(ctx, finished.Rematch); next != nil && !next.Canceled() {
		return next, nil
	}
	return nil, notFound
}

// checkStorage returns an error if the caller's address has used up its storage budget. It is used by calls that create
// something.
func (s *Service) checkStorage(ctx context.Context) error {
	return s.config.Gate.Limits.Storage.Check(admit.CallOf(ctx).From)
}

func (s *Service) checkComputer(seats match.Seats) error {
	if s.config.NoComputer && seats.HasComputer() {
		return errNoComputer
	}
	return nil
}

// takeSeat calls take to give the caller a seat in a game, unless rejection is not nil or the caller has reached the
// quota of unfinished games.
//
// Even in those two cases, a retry must get the seat that the original call took. So takeSeat then calls findEarlier,
// which returns the original call's game. If there is no such game, findEarlier returns the error that it is given.
func (s *Service) takeSeat(
	ctx context.Context, rejection error,
	take func() (*match.Snapshot, error), findEarlier func(rejection error) (*match.Snapshot, error),
) (game *match.Snapshot, err error) {
	defer func() {
		if game != nil {
			admit.CallOf(ctx).Game = game.ID
		}
	}()
	if rejection != nil {
		return findEarlier(rejection)
	}
	release, rejection := s.config.Gate.Seats.Reserve(ctx, caller(ctx).ID)
	if rejection != nil {
		return findEarlier(rejection)
	}
	defer release()
	return take()
}
